"""Typeset tables, built from data frames."""

import re
from collections.abc import Mapping
from numbers import Real

import pandas as pd

from econbook.formatting import Markdown, fmt

NUMBER = re.compile(r"[−+]?(\\\$)?[\d,.]+(e[-+]\d+)?(\\%)?|⋮|")
# The last two alternatives keep "--" and "..." from turning into a dash and an ellipsis.
MARKUP = re.compile(r"[\\`*_{}\[\]<>|$@#~^&]|(?<=-)-|(?<=\.)\.")
# Pandoc wraps a table's cells, in proportion to the dashes, once a row is longer than this.
PANDOC_COLUMNS = 72


def table(
    frame: pd.DataFrame,
    digits: int | Mapping[str, int] | None = None,
    *,
    markdown: bool = False,
) -> Markdown:
    """A Markdown table of `frame`, without its index.

    Numbers go through `fmt`, with `digits` for every column or by column name.
    Column names are Markdown, so they may hold maths. Text in cells stays text, unless
    `markdown` is true. A missing value is refused: write "" for an empty cell.
    """
    columns = []
    for name, values in frame.items():
        places = digits.get(str(name)) if isinstance(digits, Mapping) else digits
        cells = [_cell(value, places, markdown) for value in values]
        numeric = all(NUMBER.fullmatch(cell) for cell in cells)
        width = min(max(_width(cell) for cell in [str(name), *cells]), PANDOC_COLUMNS // 2) + 3
        rule = "-" * width + ":" if numeric else ":" + "-" * width
        columns.append([str(name), rule, *cells])
    return Markdown("".join(f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True)))


def escape(value: object) -> Markdown:
    """The value's text on one line, with nothing in it that reads as inline Markdown."""
    return Markdown(MARKUP.sub(r"\\\g<0>", " ".join(str(value).split())))


def _cell(value: object, places: int | None, markdown: bool) -> str:
    if isinstance(value, Real) and not isinstance(value, bool):
        return fmt(value, places)
    if value is None or value is pd.NA:
        raise ValueError('the table has a missing value; write "" for an empty cell')
    if markdown or isinstance(value, Markdown):
        return " ".join(str(value).split())
    return escape(value)


def _width(cell: str) -> int:
    """Roughly how many characters the cell shows: a TeX command counts as one."""
    return len(re.sub(r"[${}_^`]", "", re.sub(r"\\[a-zA-Z]+", "x", cell)))
