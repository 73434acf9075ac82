"""Shrinks matplotlib's SVG without changing what it draws."""

import re

# The drawing's unit is the point, so two decimal places are finer than any screen or printer.
COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
DATED_OR_IDLE = re.compile(r"<metadata>.*?</metadata>|<!--.*?-->|(?<=>)\n *(?=<)", re.DOTALL)


def compact_svg(svg: str) -> str:
    if "matplotlib.org" not in svg:
        return svg
    svg = DATED_OR_IDLE.sub("", svg)
    return COORDINATES.sub(lambda m: SPARE_DIGITS.sub("", m[0]).replace(" \n", ""), svg)
