"""A page's equations, figures and tables, as they are shown over a reference to them."""

import copy
import re

from lxml import html

LABEL = re.compile(r"(eq|fig|tbl)-")


def targets(text: str) -> dict[str, str]:
    """The HTML of each, by its label."""
    main = html.fromstring(text)
    labelled = main.xpath(".//span[@id][span[@class='equation']] | .//div[@id][figure]")
    return {one.get("id"): _alone(one) for one in labelled if LABEL.match(one.get("id"))}


def _alone(element: html.HtmlElement) -> str:
    alone = copy.deepcopy(element)
    # A cell's figure is known by this class, and is redrawn for dark mode.
    if "cell-output-display" in element.getparent().classes:
        alone.classes.add("cell-output-display")
    for part in alone.xpath(".//details | .//script | .//*[@class='code-copy-outer-scaffold']"):
        part.drop_tree()
    for part in alone.iter(html.etree.Element):
        for name in ("id", "aria-describedby"):
            part.attrib.pop(name, None)
    return str(html.tostring(alone, encoding="unicode", with_tail=False))
