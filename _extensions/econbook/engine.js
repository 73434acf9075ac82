// Quarto's side of the build: attaches the results that Python stored to a chapter's cells.
// `econbook build` sends them on standard input; a plain `quarto render` asks Python for them.

let quarto;
const KERNEL = { kernelspec: { name: "python3", language: "python", display_name: "Python 3" } };
const received = new Map();
let incoming;
let wholeBookToRun = !Deno.args.some((argument) => argument.endsWith(".qmd"));

async function* lines(stream) {
  let rest = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    const parts = (rest + chunk).split("\n");
    rest = parts.pop();
    yield* parts;
  }
}

function fail(message) {
  const error = new Error(message);
  error.stack = "";
  throw error;
}

async function stepsOf(root, name) {
  if (Deno.env.get("ECONBOOK_RESULTS") === "stdin") {
    incoming ??= lines(Deno.stdin.readable);
    while (!received.has(name)) {
      const { done, value } = await incoming.next();
      if (done) fail(`${name}: the build sent no results`);
      const chapter = JSON.parse(value);
      received.set(chapter.name, chapter.steps);
    }
    return received.get(name);
  }
  const options = wholeBookToRun ? ["--ahead"] : [];
  wholeBookToRun = false;
  const python = await new Deno.Command(Deno.env.get("QUARTO_PYTHON") ?? "python", {
    args: ["-P", "-m", "econbook", "results", root, `--file=${name}`, ...options],
    stderr: "inherit",
  }).output();
  if (!python.success) fail(`${name} could not be executed`);
  return JSON.parse(new TextDecoder().decode(python.stdout)).steps;
}

function attach(notebook, steps, name) {
  const tidy = (code) => code.replace(/\s+/g, "");
  const mismatch = () => fail(`${name}: Python and Quarto split this file into different cells`);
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
    const code = tidy(cell.source.join("").replace(/^(#\s*\|.*(\n|$))*/, ""));
    if (!code) continue;
    if (code !== tidy(steps[next]?.code ?? "")) mismatch();
    cell.outputs = steps[next++].outputs;
    values = inlineValues();
  }
  if (next !== steps.length) mismatch();
}

async function execute(options) {
  const input = quarto.path.absolute(options.target.input);
  const root = quarto.path.absolute(options.projectDir);
  const name = input.slice(root.length + 1).replaceAll("\\", "/");
  // Naming the kernel saves Quarto from starting Python to look for one.
  const notebook = await quarto.jupyter.quartoMdToJupyter(options.target.markdown.value, false, {
    config: { jupyter: KERNEL },
  });
  attach(notebook, await stepsOf(root, name), name);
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
    engine: "econbook",
    markdown: result.cellOutputs.map((cell) => cell.markdown).join(""),
    supporting: [`${assets.base_dir}/${assets.supporting_dir}`],
    filters: [],
    pandoc: result.pandoc,
  };
}

// Quarto misses the title of a file that starts with a byte-order mark.
const withoutMark = (markdown) =>
  markdown.value.startsWith("\ufeff") ? quarto.mappedString.fromString(markdown.value.slice(1)) : markdown;
const read = (file) => withoutMark(quarto.mappedString.fromFile(file));

const isStock = () => (Deno.env.get("QUARTO_PROFILE") ?? "").split(/[ ,]+/).includes("stock");

export default {
  name: "econbook",
  init: (api) => (quarto = api),
  defaultExt: ".qmd",
  defaultYaml: () => [],
  defaultContent: () => [],
  validExtensions: () => [],
  claimsFile: () => false,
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
    postprocess: async () => {},
  }),
};
