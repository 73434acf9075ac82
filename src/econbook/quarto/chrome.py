"""Mends what Quarto puts around the text, for readers on a phone, on paper or without a server."""

import re
from pathlib import Path

from econbook.quarto.install import installation

SCRIPT = "site_libs/quarto-html/quarto-plain.js"
HEAD = Path(__file__).with_name("head.js").read_text(encoding="utf-8")
# What the page says, and what it should.
MENDS = {
    # A browser loads no module from disk.
    r'(<script src="[^"]*)site_libs/quarto-html/quarto\.js" type="module"': rf'\1{SCRIPT}" defer',
    r'<script src="[^"]*/tabsets/tabsets\.js" type="module"></script>\n': "",
    # From disk, WebKit would take the page for XML.
    r'<html xmlns="[^"]*"': "<html",
    # These are not needed until the text is in view.
    r'(/(?:quarto-nav|headroom\.min|clipboard\.min|bootstrap\.min)\.js")>': r"\1 defer>",
    # Dark mode is remembered on disk too, and does not send Safari to the top of the page.
    r"return window\.location\.protocol === 'file:';": "return false;",
    r"navigator\.userAgent\.indexOf\('Safari'\) > 0": "false",
    # The title leads to the first page, not to its folder.
    r'(<div class="sidebar-title[^"]*">\s*<a href="[./]*/)"': r'\1index.html"',
}
# Quarto lays its dark sheets over the light ones, and light ones over those until its script runs.
OVERLAY = re.compile(
    r'rel="stylesheet"(?=[^<>]* class="[^"]*quarto-color-(?:alternate|scheme-extra))'
)
LAST_OVERLAY = re.compile(r'<link [^<>]*"quarto-color-scheme-extra" id="quarto-bootstrap"[^<>]*>')
TOOLTIPS = re.compile(r'<(?:script src|link href)="[^"]*/quarto-html/(?:popper|tippy)\.[^\n]*\n')
CONTENTS = re.compile(
    r'<nav id="TOC".*?<h2 id="toc-title">(.*?)</h2>(.*?</ul>)\s*(?:<div|</nav>)', re.S
)


def mend(page: str) -> str:
    before, start, rest = page.partition("<main")
    for pattern, mended in MENDS.items():
        before = re.sub(pattern, mended, before)
    if page.count("tippyHover(") < 2 and 'class="code-annotation-anchor"' not in rest:
        before = TOOLTIPS.sub("", before)

    # On paper the dark sheets do not apply.
    before = OVERLAY.sub('rel="disabled-stylesheet" media="screen"', before)
    place = LAST_OVERLAY.search(before) or re.search("(?=</head>)|$", before)
    assert place
    script = re.sub(r"(?m)^ *(//.*\n *)?", "", HEAD)
    before = f"{before[: place.end()]}<script>{script}</script>{before[place.end() :]}"

    # A narrow screen has no margin for the table of contents.
    if contents := CONTENTS.search(before):
        links = re.sub(
            r' (?:id|data-scroll-target)="[^"]*"| class="(?:nav-link|collapse)[^"]*"',
            "",
            contents[2],
        )
        fold = f'<details class="contents"><summary>{contents[1]}</summary>{links}</details>'
        rest = rest.replace("</header>", f"</header>\n{fold}", 1)
    return before + start + rest


def root_of(page: str) -> str:
    """The way from a page to the top of the site."""
    found = re.search(r'(?:src|href)="([^"]*)site_libs/', page)
    return found[1] if found else ""


def plain_script() -> bytes:
    """Quarto's two modules as one ordinary script."""
    folder = installation().share / "formats" / "html"
    tabsets, quarto = (
        (folder / name).read_text(encoding="utf-8") for name in ("tabsets/tabsets.js", "quarto.js")
    )
    tabsets = tabsets.replace("export function init", "function init")
    quarto = quarto.replace('import * as tabsets from "./tabsets/tabsets.js";', "")
    module = f"const tabsets = (() => {{\n{tabsets}\nreturn {{ init }};\n}})();"
    return f'(() => {{\n"use strict";\n{module}\n{quarto}\n}})();\n'.encode()
