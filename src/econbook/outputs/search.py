"""A page's part of the search index: its passages, and the terms that it defines."""

import copy
import re
from html import unescape
from typing import Any

from lxml import html

from econbook.source.glossary import Term, key

BOLD_OR_FOLD = re.compile(r"<strong>(.*?)</strong>|</?details", re.DOTALL)
# Solutions and answers would be given away, and the rest is not the text.
LEFT_OUT = {"worked-solution", "check", "code-fold", "cell-output-stdout", "cell-output-stderr"}
LEFT_OUT |= {"notebook-link", "quarto-title-breadcrumbs", "equation-number", "box-label", "hidden"}
NOT_TEXT = (
    ".//script | .//style | .//div[@id='glossary' or contains(@style, 'display: none')]"
    " | .//a[@class='footnote-ref' or @class='footnote-back']"
)
BLOCKS = ("p", "li", "div", "td", "th", "dt", "dd", "br", "figcaption", "summary", "pre")


def mark_terms(page: str, terms: list[Term]) -> str:
    """Give each term's definition its anchor."""
    waiting, folded = {key(term.written): term for term in terms}, 0

    def mark(found: re.Match[str]) -> str:
        nonlocal folded
        folded += {"<details": 1, "</details": -1}.get(found[0], 0)
        words = unescape(re.sub("<[^>]*>", "", found[1] or ""))
        term = None if folded else waiting.pop(key(words), None)
        return f'<strong id="{term.anchor}">{found[1]}</strong>' if term else found[0]

    head, start, text = page.partition("<main")
    return head + start + BOLD_OR_FOLD.sub(mark, text)


def search_index(text: str, terms: list[Term]) -> dict[str, Any]:
    """`text` is the page's main part, with its formulas spelt out."""
    main = html.fromstring(text)
    blocks = main.xpath(".//div | .//details | .//nav | .//span[contains(@class, '-')]")
    hidden = [block for block in blocks if LEFT_OUT.intersection(block.classes)]
    for element in hidden + main.xpath(NOT_TEXT):
        element.drop_tree()
    for block in main.iter(*BLOCKS):
        titled = block.get("class") == "box-title" and _words(block)[-1:].isalnum()
        block.tail = f"{'.' * titled} {block.tail or ''}"
    title = _take_heading(main)
    # The innermost first, so that each passage holds only its own text.
    parts = main.xpath(".//section[@id] | .//div[starts-with(@id, 'exr-')]")
    passages = [_take_passage(part, terms) for part in [*reversed(parts), main]]
    return {"title": title, "passages": passages[::-1]}


def _take_passage(part: html.HtmlElement, terms: list[Term]) -> dict[str, Any]:
    defined = [
        {"names": [term.written, *term.names], "anchor": term.anchor, "text": _around(bold)}
        for term in terms
        for bold in part.xpath(".//*[@id=$anchor]", anchor=term.anchor)
    ]
    heading, code = _take_heading(part), [_take(listing) for listing in part.xpath(".//pre")]
    anchor = "" if part.tag == "main" else part.get("id")
    text = _words(part) if part.tag == "main" else _take(part)
    return {
        "anchor": anchor,
        "heading": heading,
        "text": text,
        "code": " ".join(code),
        "terms": defined,
    }


def _around(bold: html.HtmlElement) -> str:
    """The sentence that holds a term, and the rest of its paragraph."""
    block = copy.deepcopy(next(bold.iterancestors(*BLOCKS), bold))
    block.get_element_by_id(bold.get("id")).text = f"\ue000{bold.text or ''}"
    before, _, after = _words(block).partition("\ue000")
    return re.split(r"(?<=[.?!]) (?=[A-Z])", before + "A")[-1][:-1] + after


def _take_heading(part: html.HtmlElement) -> str:
    found = part.xpath("h1|h2|h3|h4|h5|h6|header//h1|p[span[@class='theorem-title']]")
    return _take(found[0]) if found else ""


def _take(element: html.HtmlElement) -> str:
    element.drop_tree()
    return _words(element)


def _words(element: html.HtmlElement) -> str:
    return re.sub(r" (?=\. )", "", " ".join(element.text_content().split()))
