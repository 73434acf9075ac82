"""Keeps matplotlib's SVG small, and quick to draw."""

import re
from functools import wraps
from typing import Any

import numpy as np
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from plotnine._mpl.layout_manager import PlotnineLayoutEngine
from plotnine.facets.facet import facet

# The drawing's unit is the point, so two decimal places are finer than any screen or printer.
COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
DATED_OR_IDLE = re.compile(r"<metadata>.*?</metadata>|<!--.*?-->|(?<=>)\n *(?=<)", re.DOTALL)
# A layer of more points or shapes than this is drawn as a picture, with so many dots to the inch.
MOST_SHAPES, PICTURE_DPI = 10_000, 250


def lighten_figures() -> None:
    _share_markers()
    _rasterize_crowds()
    _lay_out_without_drawing()
    _skip_blank_ticks()


def _skip_blank_ticks() -> None:
    """plotnine makes each minor tick and grid line, even where the theme then hides them all."""
    set_breaks = facet.set_limits_breaks_and_labels

    @wraps(set_breaks)
    def set_shown_breaks(self: facet, panel: Any, axes: Any) -> None:
        for axis in "xy":
            parts = (f"axis_ticks_minor_{axis}", f"panel_grid_minor_{axis}")
            if all(map(self.theme.T.is_blank, parts)):
                getattr(panel, axis).minor_breaks = []
        set_breaks(self, panel, axes)

    facet.set_limits_breaks_and_labels = set_shown_breaks  # type: ignore[method-assign, assignment]


def _lay_out_without_drawing() -> None:
    """matplotlib draws a figure blind to lay it out, though plotnine's layout needs no drawing."""
    draw = Figure.draw

    @wraps(draw)
    def draw_or_lay_out(self: Figure, renderer: Any) -> None:
        engine = self.get_layout_engine()
        # In the pass that prints, the figure's layout engine is switched off.
        if isinstance(renderer, MixedModeRenderer) and isinstance(engine, PlotnineLayoutEngine):
            for axes in self.axes:
                axes.apply_aspect()
            engine.execute(self)
        else:
            draw(self, renderer)

    Figure.draw = draw_or_lay_out  # type: ignore[method-assign, assignment]


def _rasterize_crowds() -> None:
    print_svg = FigureCanvasSVG.print_svg

    @wraps(print_svg)
    def print_light_svg(self: FigureCanvasSVG, *arguments: Any, **options: Any) -> Any:
        for layer in (child for axes in self.figure.axes for child in axes.get_children()):
            if _shapes_in(layer) > MOST_SHAPES:
                layer.set_rasterized(True)
                self.figure.dpi = PICTURE_DPI
        return print_svg(self, *arguments, **options)

    FigureCanvasSVG.print_svg = print_light_svg  # type: ignore[method-assign]


def _shapes_in(layer: object) -> int:
    if isinstance(layer, Collection):
        return max(np.shape(layer.get_offsets())[0], len(layer.get_paths()))
    if isinstance(layer, Line2D) and layer.get_marker() not in ("None", "none", ""):
        return np.size(layer.get_xdata())
    return 0


def _share_markers() -> None:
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
