"""What holds for every chapter of the site."""

import re

import pytest
from rendered import CHAPTERS, PROJECT, page, text_of

from econbook.hooks import results
from econbook.source.book import Book
from econbook.source.checks.typed_numbers import typed_numbers


def test_no_result_is_typed_by_hand():
    assert [fault for text in Book(PROJECT).prose.values() for fault in typed_numbers(text)] == []


def test_no_chapter_raises_a_warning(capsys):
    # The last document's results wait for those of all the rest.
    results(PROJECT.root, PROJECT.documents[-1], "html")
    assert "warning" not in capsys.readouterr().err


@pytest.mark.parametrize("stem", CHAPTERS)
def test_a_chapter_has_all_its_parts(stem):
    main = page(stem)
    assert text_of(main.find(".//h1")).startswith(str(int(stem[:2])))
    assert len(main.find_class("reading")) == 1
    assert len(main.find_class("keyidea")) >= 1
    assert len(main.find_class("check")) >= 3
    assert len(main.xpath(".//figure[contains(@class, 'quarto-float-fig')]")) >= 3
    exercises = main.find_class("exercise")
    assert len(exercises) >= 6
    assert all(len(exercise.find_class("worked-solution")) == 1 for exercise in exercises)


@pytest.mark.parametrize("stem", CHAPTERS)
def test_figures_are_svg_with_alt_text_and_folded_code(stem):
    for image in page(stem).iter("img"):
        assert image.get("src").endswith(".svg")
        assert len(image.get("alt")) > 40
    assert page(stem).xpath(".//details[@class='code-fold']//button[@class='code-copy-button']")


@pytest.mark.parametrize("stem", CHAPTERS)
def test_no_source_syntax_reaches_the_page(stem):
    assert re.findall(r"\{python\}|:::|\?@|np\.float64|\\[a-zA-Z]+\{", prose(stem)) == []


def prose(stem):
    hidden = "ancestor::script or ancestor::code[contains(@class, 'python')]"
    return "".join(page(stem).xpath(f".//text()[not({hidden})]"))


@pytest.mark.parametrize("stem", CHAPTERS)
def test_a_self_checks_mistakes_differ_from_its_answer(stem):
    for check in page(stem).find_class("numeric"):
        values = [float(value) for value in check.xpath(".//@data-value")]
        assert len(set(values)) == len(values) > 1
