"""Cuts the site's small font files from the whole ones. Run it from the project's root."""

import re
from pathlib import Path

from fontTools import subset

from econbook.brand import FONTS
from econbook.quarto.install import installation

TEXT = "20-7E,A0,A9,B0,B1,B7,D7,E0-FC,2013,2014,2018,2019,201C,201D,2026,2212"
ICONS = (
    "arrow-left-short arrow-right-short chevron-right file-pdf layout-text-sidebar-reverse search"
)


def cut(source: Path, name: str, unicodes: str, features: str) -> None:
    options = [f"--unicodes={unicodes}", f"--layout-features={features}", "--no-hinting"]
    subset.main([str(source), *options, "--flavor=woff2", f"--output-file={FONTS / 'web' / name}"])


def main() -> None:
    for style, suffix in [("Regular", ""), ("Italic", "-italic"), ("Bold", "-bold")]:
        cut(FONTS / f"STIXTwoText-{style}.ttf", f"stix-two-text{suffix}.woff2", TEXT, "kern,liga")

    bootstrap = installation().share / "formats/html/bootstrap/dist"
    css = (bootstrap / "bootstrap-icons.css").read_text(encoding="utf-8")
    codes = dict(re.findall(r'\.bi-([\w-]+)::before \{ content: "\\(\w+)"', css))
    wanted = ",".join(codes[icon] for icon in ICONS.split())
    cut(bootstrap / "bootstrap-icons.woff", "icons.woff2", wanted, "")


if __name__ == "__main__":
    main()
