"""Markdown that shows its text as text, in each program that opens notebooks."""

import re
from collections.abc import Collection
from typing import Any
from urllib.parse import quote

from lxml import etree, html
from markdownify import MarkdownConverter

# A stand-in for a piece that is Markdown already, such as a formula.
VERBATIM = re.compile("\ue001(\\d+)\ue001")
MARKUP = re.compile(
    r"""
    (?P<delimiter> [$\\] )
    | (?P<entity> [<\[\]] | &(?=[#\w]) )  # to some programs, \[ opens a formula
    | [*_`|~] | (?<!\S)[#>] | !\Z
    | (?<!\S)[-+=](?=[-=]*(?:\s|\Z))(?<![^\n][ ].)  # a list, a rule or an underline
    | :(?=//) | (?<=www)\. | (?<=\S)@  # an address, which would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
LIST_NUMBER = re.compile(r"^( ?\d+)([.)])(?!\S)", re.MULTILINE)


def escape(text: str) -> str:
    return LIST_NUMBER.sub(r"\1\\\2", MARKUP.sub(_escaped, text))


def _escaped(sign: re.Match[str]) -> str:
    # Jupyter looks for maths twice. The backslash hides a sign from the search of the Markdown,
    # and the element from MathJax's search of the page, where the backslash is gone.
    if sign["delimiter"]:
        return f"<span>\\{sign[0]}</span>"
    return _entity(sign) if sign["entity"] else f"\\{sign[0]}"


def _entity(sign: re.Match[str]) -> str:
    return {"<": "&lt;", "&": "&amp;"}.get(sign[0], f"&#{ord(sign[0])};")


class Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: Collection[str]) -> str:
        # Markdown reads an escape in a footnote's mark, but the mark needs none.
        return text if "footnote-mark" in parent_tags else escape(text)

    def convert_pre(self, el: Any, text: str, parent_tags: Collection[str]) -> str:
        fence = "`" + max(["``", *re.findall("`+", text)], key=len)
        return "\n\n" + "\n".join([fence, text.strip("\n"), fence]) + "\n\n"


def to_markdown(root: html.HtmlElement) -> str:
    # What a sign means depends on its neighbours, so they must be in the same piece of text.
    etree.strip_tags(root, "span")
    for element, attribute, address, _ in root.iterlinks():
        if attribute in ("href", "src") and not address.startswith("data:"):
            element.set(attribute, quote(address, safe="%/:?#&=+,;@!~*'"))
    for element in root.iter("a", "img"):
        for name in {"alt", "title"} & set(element.keys()):
            element.set(name, re.sub(r"[$\\<\[\]&*_`|~\n]", _entity, element.get(name)))
    for code in root.xpath(".//table//code[not(*)]"):
        code.text = code.text_content().replace("|", r"\|")
    converter = Converter(
        bs4_options="lxml", heading_style="atx", bullets="-", sub_symbol="<sub>", sup_symbol="<sup>"
    )
    return converter.convert(html.tostring(root, encoding="unicode"))


def restore(text: str, verbatim: list[str]) -> str:
    """The text with each piece in the place of its stand-in."""

    def piece(stand_in: re.Match[str]) -> str:
        found = verbatim[int(stand_in[1])]
        line, after = text[: stand_in.start()].rpartition("\n")[2], text[stand_in.end() :]
        if line.lstrip("> ").startswith("|"):
            # A bar would end the table's cell.
            found = found.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
        # VS Code takes no formula that touches a word, and two that touch would open a display.
        before = "<span></span>" if re.match(r"\w", line[-1:]) else ""
        return before + found + ("<span></span>" if re.match("[\\w\ue001]", after) else "")

    return VERBATIM.sub(piece, text)
