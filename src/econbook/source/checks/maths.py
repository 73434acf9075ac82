"""Maths that is never closed, which Pandoc would print as it stands, or drop, without a word."""

import re
from collections.abc import Iterator
from itertools import groupby

from econbook.source.document import Line
from econbook.source.prose import ADDRESS, Prose

MACRO = re.compile(r"\s*\\((new|renew|provide)command|def|DeclareMathOperator)")
# A sum of money before a word or a stop, as in "$5 a week", or the sign alone, as in "($)".
MONEY = re.compile(
    r"\$\d[\d,]*(\.\d+)?(k|m|bn)?(?=[.,;:!?)/–—*-]*(\s+(a |[^\W\d]{2}|\||\$\d)|\s*$)|[-–/][\w$])"
    r"|(?<![^\s(])\$(?![^\s).,])"
)
ADVICE = r"close it, with no space just inside, or write \$ for a dollar sign"


def maths_faults(prose: Prose) -> Iterator[str]:
    money = sum(len(MONEY.findall(line.text)) for line in prose.bare if "$" in line.text)
    # Where an author writes money as \$5, a bare "$5" is the start of a formula.
    strict = sum(line.text.count(r"\$") for line in prose.lines) > max(money, 1)
    pairs = zip(prose.uncoded, prose.bare, strict=True)
    for _, paragraph in groupby(pairs, lambda pair: pair[0].text.strip()[:3] in ("", ":::")):
        yield from _paragraph_faults(list(paragraph), strict)
    for formula in prose.formulas:
        tex = re.sub(r"\\.|%.*", "", formula.tex)
        if tex.count("{") != tex.count("}"):
            yield f"{formula.line.where}: maths does not convert: its braces do not pair up"


def _paragraph_faults(paragraph: list[tuple[Line, Line]], strict: bool) -> Iterator[str]:
    """One unclosed formula upsets the rest of its paragraph, so only its line is named."""
    if not any("$" in line.text or "\\" in line.text for line, _ in paragraph):
        return
    rests = [ADDRESS.sub("", bare.text) for _, bare in paragraph]
    left = [rest if strict and re.search(r"\$\d", rest) else MONEY.sub("", rest) for rest in rests]
    stray = [line for (line, _), rest in zip(paragraph, left, strict=True) if "$" in rest]
    if any("$$" in rest for rest in left):
        yield f"{stray[0].where}: this display of maths lacks its other $$, or holds a blank line"
    elif stray:
        odd = [line for line, _ in paragraph if re.sub(r"\\.", "", line.text).count("$") % 2]
        for line in odd or stray[:1]:
            yield f"{line.where}: this $ starts maths that is never closed; {ADVICE}"
    else:
        for (line, _), rest in zip(paragraph, left, strict=True):
            command = re.search(r"\\[a-zA-Z]+", rest)
            if command and not MACRO.match(rest):
                yield (
                    f"{line.where}: maths does not convert: {command[0]} lies outside $...$, "
                    "which must have no space just inside"
                )
                return
