"""The book's glossary, and the parts of its search index."""

import json
import re

import pytest
from rendered import CHAPTERS, PROJECT, SITE, page, read_page, squeeze, text_of

from econbook.outputs.finish import beside
from econbook.source.book import Book
from econbook.source.glossary import Glossary

GLOSSARY = Glossary(Book(PROJECT))


def indexed(document):
    script = (SITE / beside(document, "search.js")).read_text(encoding="utf-8")
    return json.loads(script.partition(" = ")[2].rstrip(";\n"))["passages"]


def test_every_bold_term_has_a_meaning_and_every_entry_is_defined():
    assert [term.name for term in GLOSSARY.terms if not term.means] == []
    assert [term.name for term in GLOSSARY.entries.values() if not term.document] == []


def test_each_entry_leads_to_its_definition():
    links = page("glossary").find_class("defined-at")
    assert len(links) == len(GLOSSARY.terms) > 150
    for link in links:
        address, anchor = link.get("href").split("#")
        assert read_page(SITE / "chapters" / address).get_element_by_id(anchor).tag == "strong"


@pytest.mark.parametrize("document", PROJECT.documents)
def test_the_index_holds_no_tex(document):
    passages = indexed(document)
    texts = [passage[part] for passage in passages for part in ("heading", "text")]
    assert re.findall(r"\\[a-z]+\{|[_^]\{", " ".join(texts)) == []
    assert len(" ".join(texts)) > 100


@pytest.mark.parametrize("stem", CHAPTERS)
def test_no_solution_or_answer_can_be_searched(stem):
    text = squeeze(json.dumps(indexed(f"chapters/{stem}.qmd"), ensure_ascii=False))
    withheld = page(stem).xpath(".//*[@class='worked-solution' or @class='answer']//p/text()")
    withheld = [squeeze(words) for words in withheld if len(words) > 70]
    assert len(withheld) >= 2
    assert [words for words in withheld if words in text] == []
    assert text_of(page(stem).find_class("exercise-title")[-1]) in text
