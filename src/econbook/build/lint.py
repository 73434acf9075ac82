"""Faults in a chapter's source that Quarto would let through, found before anything runs."""

import re
from collections.abc import Iterator
from itertools import takewhile

from econbook.build.project import Project
from econbook.build.source import INLINE, Document, Line
from econbook.errors import BookError

FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)")
DIV = re.compile(r"\s*:{3,}\s*(.*?)[\s:]*")
LABEL = re.compile(r"\{(?:[^{}]*\s)?#([A-Za-z][\w:.-]*)")
IMAGE = re.compile(r"!\[.*?\]\([^)]*\)(\{.*\})?")
OPTION = re.compile(r"[-*] \[([ xX])\] (.*)")
MATHS = re.compile(r"\$\$.+?\$\$|\$(?=\S)(?:[^$\n]|\n(?!\n))+?(?<=\S)\$(?!\d)", re.DOTALL)
MACRO = re.compile(r"\s*\\((new|renew|provide)command|def|DeclareMathOperator)")
OWN_DIVS = ["reading", "solution", "check", "numeric", "explorable", "callout-note"]
QUARTO_DIVS = re.compile(
    r"callout(-(tip|warning|caution|important))?|column(s|-[\w-]+)?|content-(visible|hidden)"
    r"|panel-tabset|aside|proof|remark|hidden|unnumbered|striped|list-table|grid|g-col-[\w-]+"
)


def check_sources(project: Project, documents: list[Document]) -> None:
    faults = list(_duplicate_labels(documents))
    for document in documents:
        faults += _foreign_cells(document)
        faults += _divs(document, project.boxes + OWN_DIVS)
        faults += _inline_faults(document)
        faults += _self_checks(document)
        faults += _lost_text(document)
    if faults:
        raise BookError("\n".join(dict.fromkeys(faults)))


def text_lines(document: Document) -> list[Line]:
    """The prose, with comments and fenced code blanked out."""
    found, fence = [], ""
    for line in document.prose:
        match = FENCE.fullmatch(line.text)
        if fence:
            if match and match[1].startswith(fence) and not match[2].strip():
                fence = ""
        elif match:
            fence = match[1]
        else:
            found.append(line)
    text = "\n".join(line.text for line in found)
    text = re.sub(r"<!--.*?-->", lambda m: "\n" * m[0].count("\n"), text, flags=re.DOTALL)
    return [line._replace(text=new) for line, new in zip(found, text.split("\n"), strict=False)]


def without_code(text: str) -> str:
    return re.sub(r"(`+).*?\1", " ", text)


def labels(document: Document) -> Iterator[tuple[str, str]]:
    """Each label that the document defines, and where."""
    for line in text_lines(document):
        for label in LABEL.findall(without_code(line.text)):
            yield label, line.where
    for cell in document.cells:
        if "label" in cell.options:
            yield str(cell.options["label"]), cell.where()


def _duplicate_labels(documents: list[Document]) -> Iterator[str]:
    first: dict[str, str] = {}
    for document in documents:
        for label, where in labels(document):
            if label in first:
                yield f"{where}: duplicate label '{label}', also at {first[label]}"
            first.setdefault(label, where)


def _foreign_cells(document: Document) -> Iterator[str]:
    for line in document.prose:
        match = re.match(r"\s*```+\s*\{(r|R|julia|stata|Python|py)[\s,}]", line.text)
        if match:
            yield f"{line.where}: a left-over {{{match[1]}}} cell; the book runs {{python}} only"


def _divs(document: Document, kinds: list[str]) -> Iterator[str]:
    opened: list[Line] = []
    for line in text_lines(document):
        div = DIV.fullmatch(line.text)
        if not div:
            continue
        if not div[1]:
            if not opened:
                yield f"{line.where}: this ::: closes no box"
            opened = opened[:-1]
            continue
        if re.search(r"\.solution\b", div[1]) and not (opened and "#exr-" in opened[-1].text):
            yield f"{line.where}: a solution must lie inside its ::: {{#exr-name}} exercise"
        opened.append(line)
        attributes = re.sub(r""""(\\.|[^"\\])*"|'[^']*\'""", "", div[1])
        if not re.fullmatch(r"\{(\s*([.#]|[\w-]+=)[^\s{}]*+)*+\s*\}|[\w-]+", attributes):
            yield f'{line.where}: malformed box; write ::: {{.kind title="Title"}}'
            continue
        words = attributes.strip("{}").split()
        for name in (word.lstrip(".") for word in words if "=" not in word and word[0] != "#"):
            if name not in kinds and not QUARTO_DIVS.fullmatch(name):
                yield (
                    f"{line.where}: unknown kind of box '{name}'; add it under boxes in "
                    f"_quarto.yml, or use one of: {', '.join(kinds)}"
                )
    for line in opened:
        yield f"{line.where}: this box is never closed with :::"


def _self_checks(document: Document) -> Iterator[str]:
    lines = iter(text_lines(document))
    for start in lines:
        if re.match(r"\s*:::.*\.check\b", start.text):
            body = takewhile(lambda line: not re.fullmatch(r"\s*:::+\s*", line.text), lines)
            options = [(line, found) for line in body if (found := OPTION.match(line.text))]
            if sum(found[1] != " " for _, found in options) != 1:
                yield f"{start.where}: a self-check needs exactly one option marked - [x]"
            for line, found in options if ".numeric" in start.text else []:
                if re.search(r"[^\W\d]", INLINE.sub("", found[2])):
                    yield f"{line.where}: an answer of a numeric self-check must be one number"


def _lost_text(document: Document) -> Iterator[str]:
    """What Pandoc would drop, or print as it stands, without a word."""
    lines = text_lines(document)
    text = "\n".join(re.sub(r"\\[\W_]|(`+).*?\1", "x", line.text) for line in lines)
    text = MATHS.sub(lambda maths: "\n" * maths[0].count("\n"), text)
    for line, rest in zip(lines, text.split("\n"), strict=False):
        command = re.search(r"\\[a-zA-Z]+", rest)
        if command and not MACRO.match(rest):
            yield (
                f"{line.where}: maths does not convert: {command[0]} lies outside $...$, "
                "which must be closed and have no space just inside"
            )
        for note in re.findall(r"\[\^[^\]\s]+\]", rest):
            if f"{note}:" not in text:
                yield f"{line.where}: the footnote {note} is never defined"


def _inline_faults(document: Document) -> Iterator[str]:
    for line in text_lines(document):
        rest = re.sub(r"(``+).*?\1", "", INLINE.sub("", line.text))
        if INLINE.search(line.text) and not document.cells:
            yield f"{line.where}: an inline expression is left unevaluated in a file with no cell"
        if re.search(r"`\s*\{\s*(python|py|r)\b|`(r|python) [\w.]+[(\[`]|\{python\}", rest, re.I):
            yield (
                f"{line.where}: this inline expression would be left unevaluated; "
                "write `{python} fmt(x)`, on one line"
            )
        text = without_code(line.text)
        for image in IMAGE.finditer(text):
            if not re.search(r"""alt=["']\s*[^"'\s]""", image[1] or ""):
                yield f'{line.where}: this figure has no alt text; add {{fig-alt="..."}}'
        if link := re.search(r"\]\(([^):#]+\.qmd)\)", text):
            yield f"{line.where}: a link to {link[1]} is dead in the PDF; use its @sec- label"
    for cell in document.cells:
        for option in ("fig-cap", "fig-alt", "tbl-cap"):
            if "{python}" in str(cell.options.get(option)):
                yield (
                    f"{cell.where()}: an inline expression in {option} is left unevaluated; "
                    "put the caption in a ::: {#fig-name} or ::: {#tbl-name} div"
                )
