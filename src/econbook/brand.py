"""The colours and fonts of `_brand.yml`, for figures."""

from pathlib import Path
from types import SimpleNamespace

from econbook.files import read_settings

FONTS = Path("_extensions/econbook/fonts")


def read_palette(root: Path) -> SimpleNamespace:
    return SimpleNamespace(**read_settings(root / "_brand.yml")["color"]["palette"])


def apply_brand(root: Path) -> SimpleNamespace:
    """Make figures SVG, lettered in the brand's heading font, and return the palette."""
    import matplotlib as mpl
    import plotnine.options
    from matplotlib.font_manager import fontManager

    for font in sorted((root / FONTS).glob("*.ttf")):
        fontManager.addfont(font)
    typography = read_settings(root / "_brand.yml")["typography"]
    plotnine.options.base_family = typography["headings"]["family"]
    plotnine.options.figure_format = "svg"
    mpl.rcParams["mathtext.fontset"] = "stix"
    mpl.rcParams["font.family"] = plotnine.options.base_family
    return read_palette(root)
