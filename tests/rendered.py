"""Reads the built book: its pages, its PDF, and the variables that a chapter's code leaves."""

import contextlib
import copy
import io
import re
import unicodedata
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pypdfium2
from lxml import html

from econbook.source.document import read_document
from econbook.source.project import Project

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_book"
PDF = SITE / "econbook.pdf"
PROJECT = Project(ROOT)
CHAPTERS = [Path(name).stem for name in PROJECT.chapters[1:]]


def squeeze(text):
    """Text without spaces or invisible marks, and with plain letters for italic maths.

    A hyphen between letters goes too, for the PDF breaks words there. Any other may be a sign.
    """
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return re.sub(
        r"(?<=[^\W\d])-(?=\s*[^\W\d])|[\s\x02\xad\u200b\u2060-\u2064\ufffe\ufe0e]", "", text
    )


def read_page(path):
    return html.fromstring(path.read_text(encoding="utf-8"))


@cache
def page(stem):
    return read_page(SITE / "chapters" / f"{stem}.html").find(".//main")


def text_of(element):
    element = copy.deepcopy(element)
    for hidden in element.xpath(".//*[@class='katex-html'] | .//script"):
        hidden.drop_tree()
    return squeeze(element.text_content())


@cache
def pdf_pages():
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(PDF)]


@cache
def pdf_text():
    """The PDF's text, less each page's running head and number."""
    pages = [re.sub(r"\A(\d+|[A-Z]) .*\n|\d+\s*\Z", "", text) for text in pdf_pages()]
    return squeeze("".join(pages))


def assert_shown(stem, phrase):
    """The phrase is on the chapter's page and in the PDF. Write a minus sign as −."""
    for where, text in [("the page", text_of(page(stem))), ("the PDF", pdf_text())]:
        found = squeeze(phrase) in text
        assert found, f"{phrase!r} is not in {where}"


@cache
def variables(stem):
    """Run the chapter's cells, drawing nothing, and return what they define."""
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in read_document(PROJECT, f"chapters/{stem}.qmd").steps_for("html"):
            if cell.runs and not cell.inline and not cell.may_fail:
                exec(cell.code, names)
    return SimpleNamespace(**names)
