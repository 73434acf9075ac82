"""Boxes, self-checks, images and footnotes that Quarto would let through."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

from econbook.source.document import INLINE, Line
from econbook.source.prose import DIV, Prose

IMAGE = re.compile(r"!\[.*?\]\([^)]*\)(\{.*\})?")
OPTION = re.compile(r"[-*] \[([ xX])\] (.*)")
ONE_NUMBER = re.compile(r"[-+−]?(\\?\$)?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d+)?(\\?%)?")
OWN_DIVS = ["reading", "solution", "check", "numeric", "explorable"]
QUARTO_DIVS = re.compile(
    r"callout|column(s|-[\w-]+)?|content-(visible|hidden)"
    r"|panel-tabset|aside|proof|remark|hidden|unnumbered|striped|list-table|grid|g-col-[\w-]+"
)


def structure_faults(prose: Prose, boxes: list[str]) -> Iterator[str]:
    yield from _divs(prose, boxes + OWN_DIVS)
    yield from self_check_faults(prose)
    text = "\n".join(line.text for line in prose.bare)
    for line in prose.bare:
        for note in re.findall(r"\[\^[^\]\s]+\]", line.text):
            if f"{note}:" not in text:
                yield f"{line.where}: the footnote {note} is never defined"
        for image in IMAGE.finditer(line.text):
            if not re.search(r"""alt=["']\s*[^"'\s]""", image[1] or ""):
                yield f'{line.where}: this figure has no alt text; add {{fig-alt="..."}}'


def _divs(prose: Prose, kinds: list[str]) -> Iterator[str]:
    opened: list[Line] = []
    for line in prose.lines:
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


def self_check_faults(prose: Prose, values: Mapping[str, str] | None = None) -> Iterator[str]:
    """The rules of a self-check. `values` holds what each inline expression gave, by its place."""
    lines = iter(prose.lines)
    for start in lines:
        if not re.match(r"\s*:::.*\.check\b", start.text):
            continue
        body = list(takewhile(lambda line: not re.fullmatch(r"\s*:::+\s*", line.text), lines))
        options = [(line, found) for line in body if (found := OPTION.match(line.text))]
        if sum(found[1] != " " for _, found in options) != 1:
            yield f"{start.where}: a self-check needs exactly one option marked - [x]"
        answers = body[body.index(options[0][0]) :] if options else []
        for above, line in pairwise(answers):
            starts_block = not above.text.strip() or line.text.startswith(("- ", "* "))
            if starts_block and line.text[:1].strip() and not OPTION.match(line.text):
                yield f"{line.where}: a self-check must end with its list of answers"
        for line, found in options if ".numeric" in start.text else []:
            answer = (values or {}).get(line.where, "1").join(INLINE.split(found[2])[::2])
            if not ONE_NUMBER.fullmatch(answer.strip()):
                yield f"{line.where}: an answer of a numeric self-check must be one number"
