"""What every chapter starts with: the palette, the plot theme, data loading and formatting."""

from functools import partial
from pathlib import Path

from econbook.brand import apply_brand
from econbook.data import load_data, read_dictionary
from econbook.explorables import explore
from econbook.formatting import fmt
from econbook.tables import table

__all__ = ["dictionary", "explore", "fmt", "load", "table", "theme_book", "ucla"]

ROOT = Path(__file__).parent
ucla = apply_brand(ROOT)
load = partial(load_data, ROOT / "data")
dictionary = partial(read_dictionary, ROOT / "data")

# --- From here down, this file is copied into each notebook, after `ucla` and `load`. ---

import pandas as pd  # noqa: E402
import plotnine as p9  # noqa: E402


def theme_book() -> p9.theme:
    """Plain axes and a light grid, on a figure of 5 by 3.4 inches."""
    return p9.theme_minimal(base_size=10) + p9.theme(
        figure_size=(5, 3.4),
        text=p9.element_text(color="#222222"),
        axis_text=p9.element_text(size=9, color="#444444"),
        axis_text_y=p9.element_text(margin={"r": 4}),
        axis_line=p9.element_line(color="#666666", size=0.6),
        axis_ticks_minor=p9.element_blank(),
        panel_grid_major=p9.element_line(color="#E6E6E6", size=0.5),
        panel_grid_minor=p9.element_blank(),
        panel_spacing_y=0.025,
        plot_background=p9.element_rect(fill="white", color="white"),
        strip_text=p9.element_text(size=10, color=ucla.darkblue),
        legend_position="bottom",
        legend_text=p9.element_text(size=9),
    )


p9.theme_set(theme_book())
pd.options.display.notebook_repr_html = False
