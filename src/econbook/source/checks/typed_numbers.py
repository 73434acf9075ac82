"""Finds numbers in a chapter that look like results typed by hand."""

import re
from collections.abc import Iterator

from econbook.source.document import INLINE
from econbook.source.prose import Prose, without_code

NUMBER = re.compile(r"(?<![\w.#])(?:\d{1,3}(?:,\d{3})+|\d[\d_]*)(?:\.\d+)?(?!\d)")
GIVEN = re.compile(r"<!--\s*given:(.*?)-->")
YEAR = re.compile(r"1[89]\d\d|20\d\d")
# Levels and quantiles, as proportions and as percentages.
CONVENTIONAL = {0.025, 0.25, 0.75, 0.95, 0.975, 0.99, 0.995, 2.5, 25, 75, 95, 97.5, 99}
NOT_RESULTS = re.compile(
    r"\]\([^)]*\)|\[-?@[^\]]*\]|@[\w-]+|\{[#.][^}]*\}\s*$|^\s*\d+\.\s"
    r"|\b(HGL|SW|Example|Appendix|[Cc]hapters?|[Ss]ections?)\s+[\d.]+((,? and |,? |–| to )[\d.]+)*"
)


def typed_numbers(prose: Prose) -> Iterator[str]:
    """A message for each number of two or more significant digits that nothing gives.

    A number is given if a cell of the chapter holds it as a literal, or if a
    `<!-- given: 1.96 -->` comment in the chapter declares it.
    """
    given = set(CONVENTIONAL)
    for cell in prose.document.cells:
        given.update(_value(text) for text in NUMBER.findall(re.sub(r"#.*", "", cell.code)))
    for line in prose.document.prose:
        given.update(_value(text) for text in NUMBER.findall(" ".join(GIVEN.findall(line.text))))

    for where, text in _passages(prose):
        for number in NUMBER.findall(NOT_RESULTS.sub(" ", text)):
            digits = re.sub(r"\D", "", number)
            significant = digits.lstrip("0") if "." in number else digits.strip("0")
            round_level = number in ("0.10", "0.50", "0.90")
            if len(significant) < 2 or round_level or YEAR.fullmatch(number):
                continue
            if _value(number) not in given:
                yield (
                    f"{where}: {number} looks like a typed result; compute it with "
                    f"`{{python}} fmt(...)`, or declare <!-- given: {number} -->"
                )


def _passages(prose: Prose) -> Iterator[tuple[str, str]]:
    for line in prose.lines:
        title = re.search(r'title="(.*)"', line.text)
        yield line.where, without_code(title[1] if title else line.text)
        for code in INLINE.findall(line.text):
            if literal := re.fullmatch(r"\s*(?:fmt\()?-?([\d.]+)(?:[,)].*)?", code):
                yield line.where, literal[1]
    for cell in prose.document.cells:
        for option in ("fig-cap", "fig-alt", "tbl-cap"):
            yield cell.where(), str(cell.options.get(option, ""))


def _value(number: str) -> float:
    return float(re.sub("[,_]", "", number))
