// For each line of [TeX, whether displayed] pairs, prints their HTML, or null where KaTeX refuses.

import { createInterface } from "node:readline";

const { default: katex } = await import(Deno.args[0]);

function set([tex, displayMode]) {
  // Pandoc writes spaces with \mspace. A formula may add to the macros, so each gets its own.
  const macros = { "\\mspace": "\\mskip#1" };
  try {
    return katex.renderToString(tex, { displayMode, macros, strict: false, minRuleThickness: 0.05 });
  } catch {
    return null;
  }
}

// KaTeX warns of each character that its fonts lack, which the browser takes from another.
console.warn = () => {};
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(JSON.parse(line).map(set)));
}
