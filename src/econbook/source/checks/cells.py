"""Cells and inline expressions that could not run, or would not be run."""

import ast
import re
import warnings
from collections.abc import Iterator

from econbook.source.document import INLINE, Step
from econbook.source.prose import Prose

FOREIGN = re.compile(r"\s*```+\s*\{(r|R|julia|stata|Python|py)[\s,}]")
NEAR_INLINE = re.compile(r"`\s*\{\s*(python|py|r)\b|`(r|python) [\w.]+[(\[`]|\{python\}", re.I)
# Options that are true or false, and any word that they take besides.
SWITCHES = dict.fromkeys(["eval", "error", "include", "warning"], "") | {
    "echo": "fenced",
    "output": "asis",
    "code-fold": "show",
}


def cell_faults(prose: Prose) -> Iterator[str]:
    document = prose.document
    for line in document.prose:
        if foreign := FOREIGN.match(line.text):
            yield f"{line.where}: a left-over {{{foreign[1]}}} cell; the book runs {{python}} only"
    for line in prose.lines:
        if "`" in line.text or "{" in line.text:
            rest = re.sub(r"(``+).*?\1", "", INLINE.sub("", line.text))
            if NEAR_INLINE.search(rest):
                yield (
                    f"{line.where}: this inline expression would be left unevaluated; "
                    "write `{python} fmt(x)`, on one line"
                )
    if prose.headings and INLINE.search(prose.headings[0][0]) and prose.headings[0][1] == "#":
        yield f"{document.name}:1: an inline expression in a chapter's title is left unevaluated"
    has_cells = bool(document.cells)
    for step in document.steps_for("html"):
        if step.inline and not (has_cells and step.runs):
            yield f"{step.where()}: an inline expression is left unevaluated where no cell is run"
        elif step.runs and not step.may_fail:
            yield from _syntax_faults(step)
        if not step.inline:
            yield from _option_faults(step)


def missing_alt_text(cell: Step) -> Iterator[str]:
    """The fault, if any, of a cell that draws a figure."""
    shown = cell.options.get("include", True) and cell.options.get("output", True)
    if shown and not str(cell.options.get("fig-alt") or "").strip():
        yield f"{cell.where()}: this figure has no alt text; add #| fig-alt:"


def _option_faults(cell: Step) -> Iterator[str]:
    for option, word in SWITCHES.items():
        value = cell.options.get(option, True)
        if not isinstance(value, bool) and not (word and value == word):
            allowed = " or ".join(filter(None, ["true", "false", word]))
            yield f"{cell.where()}: {option} must be {allowed}, not {value!r}"
    for option in ("fig-cap", "fig-alt", "tbl-cap"):
        if "{python}" in str(cell.options.get(option)):
            yield (
                f"{cell.where()}: an inline expression in {option} is left unevaluated; "
                "put the caption in a ::: {#fig-name} or ::: {#tbl-name} div"
            )
    if cell.runs and str(cell.options.get("label")).startswith("fig-"):
        yield from missing_alt_text(cell)


def _syntax_faults(step: Step) -> Iterator[str]:
    error = _syntax_error(step.code, "eval" if step.inline else "exec")
    if error and not step.inline:
        # Slow to import, and needed only for a cell with magics or with a fault.
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            error = _syntax_error(TransformerManager().transform_cell(step.code), "exec")
        except SyntaxError as refused:
            error = refused
    if error:
        yield f"{step.where(error.lineno or 1)}: {type(error).__name__}: {error.msg}"


def _syntax_error(code: str, mode: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # running the code repeats them
            ast.parse(code, mode=mode)
    except SyntaxError as error:
        return error
    return None
