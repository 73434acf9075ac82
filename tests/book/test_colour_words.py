"""The text must stay true in dark mode, in greyscale and in another palette."""

import re

import pytest
from rendered import PROJECT

from econbook.source.document import read_document
from econbook.source.prose import Prose

COLOUR = re.compile(
    r"\b(?:(?:dark|light)?(?:blue|red|green|gr[ae]y)(?:d?ish)?"
    r"|gold(?:en)?|yellow|orange|purple|pink|brown|navy|teal|black|white"
    r"|(?:dark|light|bright|faint)(?:er|est|ly)?|pale(?:r|st)?|colou?red)\b",
    re.IGNORECASE,
)
# Uses that describe no figure.
ALLOWED = re.compile(
    r"\bBLUE\b|Huber or White|it is dark, noisy|The blue and gold are borrowed from UCLA"
)


def colour_words(text):
    return COLOUR.findall(ALLOWED.sub("", text))


def passages(name):
    """The place and the text of a page's prose, less its code, and of its captions and alt text."""
    document = read_document(PROJECT, name)
    prose = Prose(document)
    yield from ((line.where, line.text) for line in prose.uncoded)
    yield from prose.captions
    yield from ((cell.where(), cell.options.get("fig-alt", "")) for cell in document.cells)


@pytest.mark.parametrize("name", PROJECT.documents)
def test_no_mark_is_named_by_its_colour_or_darkness(name):
    found = [(where, word) for where, text in passages(name) for word in colour_words(text)]
    assert found == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Red diamonds lie on the grey line.", ["Red", "grey"]),
        ("A pile looks darker than the pale points.", ["darker", "pale"]),
        ("OLS is BLUE, and its line is blue.", ["blue"]),
        ("The squared residuals are slightly reduced in the shaded band.", []),
    ],
)
def test_colour_words_are_told_from_others(text, words):
    assert colour_words(text) == words
