"""Sets a page's formulas with KaTeX, so that they look the same in every browser."""

import html
import json
import re
import subprocess
import threading
from pathlib import Path

from econbook.errors import BookError
from econbook.outputs.libraries import deno, library
from econbook.outputs.maths_text import as_text
from econbook.quarto.log import QuartoError
from econbook.quarto.tex import standard_tex

# Pandoc leaves each formula's TeX in one of these.
FORMULA = re.compile(r'<eq env="(?:display)?math">.*?</eq>', re.DOTALL | re.IGNORECASE)
# A line may break inside a formula, but not between it and the marks that touch it.
WITH_MARKS = re.compile(rf"([(\[“‘]*)({FORMULA.pattern})([^\s<]*)", FORMULA.flags)
MATHML = re.compile(r"<math\b.*</math>", re.DOTALL)
SOURCE = re.compile(r"</?semantics>|<annotation\b.*?</annotation>| xmlns=\"[^\"]*MathML\"", re.S)

# For each formula as Pandoc left it: its HTML, and how it reads as plain text.
Formulas = dict[str, list[str]]


class Katex:
    """One process for all the pages, since KaTeX gathers speed as it runs."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()

    def formulas(self, page: str, known: Formulas) -> Formulas:
        """Those of the page. Any that is `known` already is not set again."""
        found, known = dict.fromkeys(FORMULA.findall(page)), known.copy()
        new = {formula: _tex(formula) for formula in found if formula not in known}
        for formula, markup in zip(new, self._set(list(new.values())), strict=True):
            tex, display = new[formula]
            # Pandoc knows commands that KaTeX does not, and can put them in plainer ones.
            markup = markup or self._set([(standard_tex(tex), display)])[0]
            if not markup:
                raise QuartoError(f"ERROR KaTeX cannot set this maths: {tex.strip():.80}")
            known[formula] = _with_text(markup)
        return {formula: known[formula] for formula in found}

    def _set(self, formulas: list[tuple[str, bool]]) -> list[str | None]:
        if not formulas:
            return []
        with self._turn:
            if not self._process or self._process.poll() is not None:
                self._process = _start()
            assert self._process.stdin and self._process.stdout
            print(json.dumps(formulas), file=self._process.stdin, flush=True)
            if not (answer := self._process.stdout.readline()):
                raise BookError(f"KaTeX stopped; delete {library('').parent} and build again")
        return list(json.loads(answer))

    def close(self) -> None:
        with self._turn:
            process, self._process = self._process, None
            if process:
                process.kill()
                process.communicate()


def _start() -> subprocess.Popen[str]:
    module = (library("katex") / "dist/katex.mjs").resolve()
    command, env = deno(
        *("run", "--no-config", "--no-lock", f"--allow-read={module.parent}"),
        *(str(Path(__file__).with_name("katex.js")), module.as_uri()),
    )
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, encoding="utf-8")


def _tex(formula: str) -> tuple[str, bool]:
    tag, _, rest = formula.partition(">")
    return html.unescape(rest.rpartition("<")[0]), "display" in tag


def _with_text(markup: str) -> list[str]:
    markup = SOURCE.sub("", markup)
    (mathml,) = MATHML.findall(markup)
    text = as_text(mathml)
    return [markup.replace(">", f' data-text="{html.escape(text)}">', 1), text]


def set_maths(text: str, formulas: Formulas) -> str:
    def place(found: re.Match[str]) -> str:
        whole = found[1] + formulas[found[2]][0] + found[3]
        return f'<span class="inline-maths">{whole}</span>' if found[1] or found[3] else whole

    return WITH_MARKS.sub(place, text)


def spell_maths(text: str, formulas: Formulas) -> str:
    """The same HTML with each formula as plain text."""
    return FORMULA.sub(lambda found: html.escape(formulas[found[0]][1]), text)
