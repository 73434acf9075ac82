"""Shrinks matplotlib's SVG without changing what it draws."""

import re
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection

# The drawing's unit is the point, so two decimal places are finer than any screen or printer.
COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
DATED_OR_IDLE = re.compile(r"<metadata>.*?</metadata>|<!--.*?-->|(?<=>)\n *(?=<)", re.DOTALL)


def share_markers() -> None:
    """Have matplotlib define a scatter plot's marker once, as it does when given one size.

    plotnine gives each point a size, and then each point is written out as a path of its own.
    """
    set_sizes = PathCollection.set_sizes

    def set_one_size(self: PathCollection, sizes: Any, dpi: float = 72.0) -> None:
        if sizes is not None and np.unique(sizes).size == 1:
            sizes = np.unique(sizes)
        set_sizes(self, sizes, dpi)

    PathCollection.set_sizes = set_one_size  # type: ignore[method-assign, assignment]


def compact_svg(svg: str) -> str:
    if "matplotlib.org" not in svg:
        return svg
    svg = DATED_OR_IDLE.sub("", svg)
    return COORDINATES.sub(lambda m: SPARE_DIGITS.sub("", m[0]).replace(" \n", ""), svg)
