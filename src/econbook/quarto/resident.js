// Keeps Quarto loaded, and renders one file for each line of standard input.
// Quarto's launcher runs this file in place of its own, whose path it passes on.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const requests = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const tell = (message) => console.log(`\n\x1e${JSON.stringify(message)}`);

async function nextRequest() {
  const { done, value } = await requests.next();
  if (done) Deno.exit(0);
  return JSON.parse(value);
}

let job, steps;
// For the extension's engine.
globalThis.econbook = {
  steps: (name) => steps[name],
  afterPandoc: () => (tell({ converted: true }), nextRequest()),
};
const { quarto } = await import(pathToFileURL(Deno.args.find((path) => path.endsWith("quarto.js"))));
// Quarto does not wait for a page that it has resolved to be written before it reads it again.
Deno.writeTextFile = async (...written) => Deno.writeTextFileSync(...written);

// Pandoc is slow to load Quarto's extra languages, which a page of Python and shell has no use for.
const OTHER_LANGUAGE = /(```|~~~)[ \t]*(?!(\{\.)?(python|bash)\b|\{=)[{a-z]|[^`]`\{\./i;
Deno.Command = class extends Deno.Command {
  constructor(program, options) {
    const args = options?.args ?? [];
    const [defaults, input] = args.includes("--defaults") ? args.slice(args.indexOf("--defaults") + 1) : [];
    if (input?.endsWith(".md") && !OTHER_LANGUAGE.test(Deno.readTextFileSync(input))) {
      const settings = Deno.readTextFileSync(defaults);
      Deno.writeTextFileSync(defaults, settings.replace(/^syntax-definitions:\n( .*\n)+/m, ""));
    }
    super(program, options);
  }
};

while ((job = await nextRequest())) {
  Deno.chdir(job.folder);
  steps = JSON.parse(Deno.readTextFileSync(job.steps));
  try {
    await quarto(["render", job.input, "--to", job.to]);
    tell({ failed: false });
  } catch (error) {
    if (error?.message) console.log(`ERROR ${error.message}`);
    tell({ failed: true });
  }
}
