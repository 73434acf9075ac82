"""Makes each numbered chapter a notebook, from its rendered page, where all is resolved."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import html
from markdownify import markdownify

from econbook.build.links import read_page
from econbook.build.notebook_setup import setup_code
from econbook.build.project import Project, page_of
from econbook.build.source import Document

Cell = dict[str, Any]
# Stand-ins, made of private-use characters, that pass through the HTML converter untouched.
CODE = re.compile("^[> ]*\ue000(\\d+)\ue000 *$", re.MULTILINE)
VERBATIM = re.compile("\ue001(\\d+)\ue001")
SETUP_IMPORT = re.compile(r"^from _setup import .*\n?", re.MULTILINE)
SITE_ONLY = ["notebook-link", "explorable", "worked-solution", "feedback", "footnote-back"]
FRAME = "ancestor::*[@class='code-fold' or @class='code-copy-outer-scaffold'] | ."
# A cell's outputs follow its code, which Quarto lifts out of a ::: {#fig-name} div.
OUTPUTS = (
    "self::*[contains(concat(' ', ../@class, ' '), ' cell ')]/following-sibling::*"
    " | following-sibling::*[1][contains(@class, 'quarto-float')]"
)
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def write_notebooks(project: Project, documents: list[Document], site: Path) -> None:
    (site / "notebooks").mkdir(exist_ok=True)
    for document in documents:
        stem = Path(document.name).stem
        if stem[0].isdigit():
            title, *cells = _cells(site / page_of(document.name), document)
            setup = _cell("code", setup_code(project, document))
            setup["metadata"] = {"cellView": "form", "jupyter": {"source_hidden": True}}
            cells = [cell | {"id": f"cell-{i}"} for i, cell in enumerate([title, setup, *cells])]
            notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
            text = json.dumps(notebook, indent=1, ensure_ascii=False)
            (site / "notebooks" / f"{stem}.ipynb").write_text(text + "\n", encoding="utf-8")


def _cells(page: Path, document: Document) -> Iterator[Cell]:
    main = read_page(page).find(".//main")
    for name in [*SITE_ONLY, "quarto-title-breadcrumbs"]:
        for element in main.find_class(name):
            element.drop_tree()
    code = _take_code(main, document)
    verbatim = _take_verbatim(main)
    _simplify(main, page.parent)

    text = markdownify(html.tostring(main, encoding="unicode"), heading_style="atx", bullets="-")
    title, _, text = text.strip().partition("\n")
    yield _cell("markdown", title)
    for i, piece in enumerate(CODE.split(text)):
        if i % 2:
            yield code[int(piece)]
        elif piece.strip("> \n"):
            piece = re.sub(r"(?s)(```.*?```|`.*?`)|\$", lambda m: m[1] or r"\$", piece)
            piece = VERBATIM.sub(lambda m: verbatim[int(m[1])], piece)
            yield _cell("markdown", re.sub(r"\n{3,}", "\n\n", piece).strip())


def _take_code(main: html.HtmlElement, document: Document) -> list[Cell]:
    """Swap each cell that students see, and each exercise's end, for a numbered stand-in."""
    options = {cell.code: cell.options for cell in document.cells}
    cells: list[Cell] = []

    def stand_in(source: str) -> html.HtmlElement:
        element = html.Element("p")
        element.text = f"\ue000{len(cells)}\ue000"
        cells.append(_cell("code", SETUP_IMPORT.sub("", source).strip()))
        return element

    for listing in main.find_class("cell-code"):
        source = listing.find(".//code").text_content()
        if not options.get(source, {}).get("eval", True):
            continue
        frame = listing.xpath(FRAME)[0]
        for block in frame.xpath(OUTPUTS):
            block[:] = block.xpath(".//figcaption")
        frame.getparent().replace(frame, stand_in(source))
        if options.get(source, {}).get("error"):
            cells[-1]["metadata"] = {"tags": ["raises-exception"]}
    for exercise in main.find_class("exercise"):
        exercise.append(stand_in("# Your work"))
    return cells


def _take_verbatim(main: html.HtmlElement) -> list[str]:
    """Swap maths, and the tags that fold an answer away, for numbered stand-ins."""
    pieces: list[str] = []

    def swap(element: html.HtmlElement, tag: str, text: str) -> None:
        element.clear(keep_tail=True)
        element.tag, element.text = tag, f"\ue001{len(pieces)}\ue001"
        pieces.append(text)

    for math in list(main.iter("math")):
        tex = " ".join(math.findtext(".//annotation", "").split())
        if math.get("display") != "block":
            swap(math, "span", f"${tex}$")
            continue
        for number in math.getparent().getparent().find_class("equation-number"):
            tex += rf" \tag{{{number.text_content().strip('()')}}}"
            number.drop_tree()
        swap(math, "p", f"$${tex}$$")
    for answer in main.find_class("answer"):
        answer.append(html.Element("p"))
        swap(answer[0], "p", "<details><summary>Answer</summary>")
        swap(answer[-1], "p", "</details>")
    return pieces


def _simplify(main: html.HtmlElement, folder: Path) -> None:
    for name, tag in [("box", "blockquote"), ("box-label", "b")]:
        for element in main.find_class(name):
            element.tag = tag
    marks = {mark.get("href"): mark for mark in main.find_class("footnote-ref")}
    for note in main.xpath(".//*[@id='footnotes']//li[@id]"):
        mark = marks.get(f"#{note.get('id')}")
        if mark is None:
            note.drop_tree()
        else:
            mark.text, mark[:] = f" [{list(marks.values()).index(mark) + 1}]", []
    for link in main.xpath(".//a[not(contains(@href, '://'))]"):
        link.drop_tag()
    for image in main.xpath(".//img[not(contains(@src, ':'))]"):
        path = folder / image.get("src")
        if path.is_file():
            data = base64.b64encode(path.read_bytes()).decode()
            image.set("src", f"data:{mimetypes.guess_type(path)[0]};base64,{data}")
    # Markdown numbers its lists, and the text refers to their letters.
    for items in main.xpath(".//ol[@type='a']"):
        items.tag = "div"
        for place, item in enumerate(items):
            item.tag = "div"
            first = item[0] if len(item) and item[0].tag == "p" and not item.text else item
            first.text = f"({chr(ord('a') + place)}) {first.text or ''}"


def _cell(kind: str, source: str) -> Cell:
    cell: Cell = {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell
