"""Cuts the site's small font files from the whole ones. Run it from the project's root."""

import re
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from econbook.brand import FONTS
from econbook.quarto.install import installation

TEXT = "20-7E,A0,A9,B0,B1,B7,D7,E0-FC,2013,2014,2018,2019,201C,201D,2026,2212"
MATHS = (
    "20-7E,A0,AF,B1,B7,D7,2C6,2C9,2DC,302-305,332,391-3A9,3B1-3C9,2000-200B,2016,2026,2032,203E,"
    "205F,2061-2064,210E,2113,2192,21D0,21D2,21D4,2202,2208,2211,2212,2216-221A,221E,2223,2229,"
    "222A,222B,223C,2248,2260,2261,2264,2265,22A5,22C5,22EE,22EF,23DE,23DF,27F6,27F9,27FA,"
    "1D41A-1D467,1D6E5,1D6F4,1D6F7,1D6FC-1D71B"
)
ICONS = (
    "arrow-left-short arrow-right-short chevron-right file-pdf layout-text-sidebar-reverse search"
)


def cut(source: Path, name: str, unicodes: str, features: str) -> None:
    options = [f"--unicodes={unicodes}", f"--layout-features={features}", "--no-hinting"]
    subset.main([str(source), *options, "--flavor=woff2", f"--output-file={FONTS / 'web' / name}"])


def enlarge(font: TTFont, name: str, width: int, thicken: float) -> None:
    """Widen an accent, which is drawn for upright text, to suit a slanted letter."""
    old, pen = font["glyf"][name], TTGlyphPen(None)
    widen = width / (old.xMax - old.xMin)
    matrix = (widen, 0, 0, thicken, -old.xMin * widen, old.yMin * (1 - thicken))
    outline = DecomposingRecordingPen(font.getGlyphSet())
    font.getGlyphSet()[name].draw(outline)
    outline.replay(TransformPen(pen, matrix))
    font["glyf"][name], font["hmtx"][name] = pen.glyph(), (width, 0)


def tune_for_browsers(path: Path) -> None:
    """Make browsers place subscripts and bars as TeX does."""
    font = TTFont(path)
    constants = font["MATH"].table.MathConstants
    # Browsers hang a script from its base's outline, so y's subscript sits lower than x's.
    constants.SubscriptBaselineDropMin.Value = -30
    constants.SuperscriptBaselineDropMax.Value = 330
    # Pandoc writes \\bar as an overline, which joins up with its neighbour's.
    macron = font.getBestCmap()[0x2C9]
    for table in font["cmap"].tables:
        table.cmap[0x203E] = macron
    enlarge(font, macron, width=410, thicken=1)
    enlarge(font, font.getBestCmap()[0x2C6], width=350, thicken=1.25)
    font.save(path)


def main() -> None:
    for style, suffix in [("Regular", ""), ("Italic", "-italic"), ("Bold", "-bold")]:
        cut(FONTS / f"STIXTwoText-{style}.ttf", f"stix-two-text{suffix}.woff2", TEXT, "kern,liga")
    cut(FONTS / "STIXTwoMath-Regular.ttf", "stix-two-math.woff2", MATHS, "ssty,flac,dtls")
    tune_for_browsers(FONTS / "web" / "stix-two-math.woff2")

    bootstrap = installation().share / "formats/html/bootstrap/dist"
    css = (bootstrap / "bootstrap-icons.css").read_text(encoding="utf-8")
    codes = dict(re.findall(r'\.bi-([\w-]+)::before \{ content: "\\(\w+)"', css))
    wanted = ",".join(codes[icon] for icon in ICONS.split())
    cut(bootstrap / "bootstrap-icons.woff", "icons.woff2", wanted, "")


if __name__ == "__main__":
    main()
