"""Makes each numbered chapter a notebook, from its rendered page, where all is resolved."""

import base64
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from lxml import html
from nbformat import NotebookNode as Cell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, writes

from econbook.files import media_type
from econbook.outputs.notebook_text import restore, to_markdown
from econbook.source.document import Document, resolve

# Stand-ins are made of private-use characters, which pass through the HTML converter untouched.
CODE = re.compile("^[> ]*\ue000(\\d+)\ue000 *$", re.MULTILINE)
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


def make_notebook(
    document: Document, page: str, setup: str, read: Callable[[str], bytes | None]
) -> str:
    """`read` gives the file of the site at an address."""
    title, *cells = _cells(page, document, read)
    hidden = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cells = [title, new_code_cell(setup, metadata=hidden), *cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # in place of a random one
    return str(writes(new_notebook(cells=cells, metadata=METADATA))) + "\n"


def _cells(page: str, document: Document, read: Callable[[str], bytes | None]) -> Iterator[Cell]:
    main = html.fromstring(page).find(".//main")
    for name in [*SITE_ONLY, "quarto-title-breadcrumbs"]:
        for element in main.find_class(name):
            element.drop_tree()
    code = _take_code(main, document)
    verbatim = _take_verbatim(main)
    _simplify(main, lambda path: read(resolve(document.folder, unquote(path))))

    title, _, text = to_markdown(main).strip().partition("\n")
    yield new_markdown_cell(restore(title, verbatim))
    for i, piece in enumerate(CODE.split(text)):
        if i % 2:
            yield code[int(piece)]
        elif piece.strip("> \n"):
            yield new_markdown_cell(restore(piece.strip(), verbatim))


def _take_code(main: html.HtmlElement, document: Document) -> list[Cell]:
    """Swap each cell that students see, and each exercise's end, for a numbered stand-in."""
    steps = {step.code: step for step in document.steps_for("html") if not step.inline}
    cells: list[Cell] = []

    def stand_in(source: str) -> html.HtmlElement:
        element = html.Element("p")
        element.text = f"\ue000{len(cells)}\ue000"
        cells.append(new_code_cell(SETUP_IMPORT.sub("", source).strip()))
        return element

    for listing in main.find_class("cell-code"):
        source = listing.find(".//code").text_content()
        if source in steps and not steps[source].runs:
            continue
        frame = listing.xpath(FRAME)[0]
        for block in frame.xpath(OUTPUTS):
            block[:] = block.xpath(".//figcaption")
        frame.getparent().replace(frame, stand_in(source))
        if source in steps and steps[source].may_fail:
            cells[-1].metadata.tags = ["raises-exception"]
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

    for math in list(main.iter("eq")):
        tex = " ".join(math.text_content().split())
        if math.get("env") != "displaymath":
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


def _simplify(main: html.HtmlElement, read: Callable[[str], bytes | None]) -> None:
    for name, tag in [("box", "blockquote"), ("box-label", "b")]:
        for element in main.find_class(name):
            element.tag = tag
    marks = {mark.get("href"): mark for mark in main.find_class("footnote-ref")}
    for note in main.xpath(".//*[@id='footnotes']//li[@id]"):
        mark = marks.get(f"#{note.get('id')}")
        if mark is None:
            note.drop_tree()
        else:
            mark.tag = "footnote-mark"
            mark.text, mark[:] = f" [{list(marks.values()).index(mark) + 1}]", []
    for link in main.xpath(".//a[not(contains(@href, '://'))]"):
        link.drop_tag()
    for image in main.xpath(".//img[not(contains(@src, ':'))]"):
        if content := read(path := image.get("src")):
            image.set("src", f"data:{media_type(path)};base64,{base64.b64encode(content).decode()}")
    # Markdown numbers its lists, and the text refers to their letters.
    for items in main.xpath(".//ol[@type='a']"):
        items.tag = "div"
        for place, item in enumerate(items):
            item.tag = "div"
            first = item[0] if len(item) and item[0].tag == "p" and not item.text else item
            first.text = f"({chr(ord('a') + place)}) {first.text or ''}"
