// Quarto's side of the build: attaches the results that Python stored to a chapter's cells.

let quarto;
const KERNEL = { kernelspec: { name: "python3", language: "python", display_name: "Python 3" } };
// Set when econbook runs Quarto, and has the results ready.
const pipeline = globalThis.econbook;
const isStock = () => (Deno.env.get("QUARTO_PROFILE") ?? "").split(/[ ,]+/).includes("stock");

const econbook = (args, stdout) =>
  new Deno.Command(Deno.env.get("QUARTO_PYTHON") ?? "python", {
    args: ["-P", "-m", "econbook", ...args],
    stdout,
    stderr: "inherit",
  }).output();

// Quarto loads this file before it empties the output folder, so econbook can take the command over.
const writesTheBook = ["render", "preview"].includes(Deno.args[0]);
if (writesTheBook && !isStock() && !Deno.env.get("ECONBOOK_ROUTED")) {
  Deno.exit((await econbook(["quarto", ...Deno.args], "inherit")).code);
}

function fail(message) {
  const error = new Error(message);
  error.stack = "";
  throw error;
}

async function stepsOf(root, name, to) {
  if (pipeline) return pipeline.steps(name);
  const python = await econbook(["results", root, `--file=${name}`, `--to=${to}`], "piped");
  if (!python.success) fail(`${name} could not be executed`);
  return JSON.parse(new TextDecoder().decode(python.stdout));
}

// Python reads ahead of Quarto, so each cell's code and options are compared with what it assumed.
function attach(notebook, steps, defaults, name) {
  const tidy = (code) => code.replace(/\s+/g, "");
  const mismatch = (how) => fail(`${name}: Python and Quarto disagree on ${how}`);
  let next = 0;
  const inlineValues = () => {
    const values = [];
    for (; steps[next]?.inline; next++) {
      values.push({ expression: steps[next].code, result: steps[next].outputs[0] });
    }
    return values;
  };
  let values = inlineValues();
  for (const cell of notebook.cells) {
    if (cell.cell_type !== "code") {
      cell.metadata.user_expressions = values;
      continue;
    }
    const [, header, body] = cell.source.join("").match(/^((?:#\s*\|.*(?:\n|$))*)([^]*)/);
    if (!tidy(body)) continue;
    const step = steps[next++];
    if (tidy(body) !== tidy(step?.code ?? "")) mismatch("where the cells are");
    const own = header && quarto.markdownRegex.extractYaml(`---\n${header.replace(/^#\s*\| ?/gm, "")}\n---`);
    const options = { ...defaults, ...cell.metadata, ...own };
    const runs = options.eval !== false && defaults.enabled !== false;
    if (step.runs !== runs || step.mayFail !== (options.error === true)) {
      mismatch(`eval or error for the cell that starts "${step.code.split("\n")[0]}"; set them in the cell`);
    }
    cell.outputs = step.outputs;
    values = inlineValues();
  }
  if (next !== steps.length) mismatch("where the cells are");
}

// An answer that is one computed number is followed by its unrounded value, for filters/checks.lua.
function addUnrounded(cell) {
  const ANSWER = /^([-*] \[[ xX]\] (?:\\\$)?`\{python\}[ \t]([^`]+)`(?:\\?%)?)[ \t]*$/gm;
  const add = (line, answer, code) => {
    const { result } = cell.metadata.user_expressions.find(({ expression }) => expression === code.trim()) ?? {};
    return result?.metadata ? `${answer}[]{unrounded="${result.metadata.unrounded}"}` : line;
  };
  cell.source = cell.source.map((line) => line.replace(ANSWER, add));
}

async function execute(options) {
  const input = quarto.path.absolute(options.target.input);
  const root = quarto.path.absolute(options.projectDir);
  const name = input.slice(root.length + 1).replaceAll("\\", "/");
  const { markdown } = options.target;
  const common = { engine: "econbook", filters: [], postProcess: Boolean(pipeline) };
  if (!/^\s*```+\s*\{python\b/m.test(markdown.value)) {
    return { ...common, markdown: markdown.value, supporting: [] };
  }
  // Naming the kernel saves Quarto from starting Python to look for one.
  const notebook = await quarto.jupyter.quartoMdToJupyter(markdown.value, false, {
    config: { jupyter: KERNEL },
  });
  const to = options.format.pandoc.to.startsWith("typst") ? "typst" : "html";
  attach(notebook, await stepsOf(root, name, to), options.format.execute, name);
  if (to === "html") notebook.cells.filter((cell) => cell.cell_type === "markdown").forEach(addUnrounded);
  const assets = quarto.jupyter.assets(input, options.format.pandoc.to);
  const result = await quarto.jupyter.toMarkdown(notebook, {
    executeOptions: options,
    language: "python",
    assets,
    execute: options.format.execute,
    toHtml: quarto.format.isHtmlCompatible(options.format),
    figFormat: "svg",
  });
  return {
    ...common,
    markdown: result.cellOutputs.map((cell) => cell.markdown).join(""),
    supporting: [`${assets.base_dir}/${assets.supporting_dir}`],
    pandoc: result.pandoc,
  };
}

// Quarto misses the title of a file that starts with a byte-order mark.
const withoutMark = (markdown) =>
  markdown.value.startsWith("\ufeff") ? quarto.mappedString.fromString(markdown.value.slice(1)) : markdown;
const read = (file) => withoutMark(quarto.mappedString.fromFile(file));

export default {
  name: "econbook",
  init: (api) => (quarto = api),
  defaultExt: ".qmd",
  defaultYaml: () => [],
  defaultContent: () => [],
  validExtensions: () => [],
  claimsFile: () => Boolean(pipeline),
  // Jupyter's claim on Python scores 1.
  claimsLanguage: (language) => language === "python" && !isStock() && 2,
  canFreeze: false,
  generatesFigures: true,
  launch: () => ({
    name: "econbook",
    canFreeze: false,
    execute,
    markdownForFile: async (file) => read(file),
    partitionedMarkdown: async (file) => quarto.markdownRegex.partition(read(file).value),
    target: async (file, _quiet, given) => {
      const markdown = given ? withoutMark(given) : read(file);
      const metadata = quarto.markdownRegex.extractYaml(markdown.value);
      return { source: file, input: file, markdown, metadata };
    },
    dependencies: async () => ({ includes: {} }),
    postprocess: async (options) => pipeline.afterPandoc(options),
  }),
};
