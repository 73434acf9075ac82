"""What a page is told about a numeric self-check."""

import pytest
from lxml import html

ANSWERS = {
    "`{python} fmt(n / 8, 1, percent=True)`": ("37.5", "37.5"),
    "`{python} fmt(n / 16)`": ("0.19", "0.1875"),
    "\\$`{python} fmt(n / 16, 1)`": ("0.2", "0.1875"),
    "`{python} n`": ("3", "3"),
    "`{python} fmt(round(n / 7, 2))`": ("0.43", None),
    "`{python} n / 10`": ("0.3", None),
    "-`{python} fmt(n / 32)`": ("-0.09", None),
    "0.4": ("0.4", None),
}


@pytest.fixture(scope="module")
def page(shared_book):
    options = "".join(f"- [{' ' if i else 'x'}] {answer}\n" for i, answer in enumerate(ANSWERS))
    twin = '::: {.check .numeric unit="years"}\nQ\n\n- [x] 1\n:::\n\n'
    cell = "```{python}\nn = 3\n```\n\n"
    shared_book.chapter(f"{cell}::: {{.check .numeric}}\nQ\n\n{options}:::\n\n{twin}{twin}")
    return html.fromstring(shared_book.page())


def test_an_answer_carries_its_true_value_only_where_that_is_known(page):
    found = page.find_class("check")[0].find_class("feedback")
    assert [(e.get("data-value"), e.get("data-unrounded")) for e in found] == list(ANSWERS.values())
    assert "unrounded" not in page.text_content()


def test_the_unit_is_declared_or_shown_by_the_answer(page):
    assert page.xpath("//@data-unit") == ["percent", "years", "years"]


def test_quarto_publishes_the_list_of_a_pages_questions(page, shared_book):
    """The list lies beside QUARTO_FILTER_DEPENDENCY_FILE, which is private to Quarto."""
    files = shared_book.make(lambda build: build.page("chapters/1-one.qmd"))
    listed = files["site_libs/quarto-contrib/econbook-questions/chapters/1-one.js"]
    identities = page.xpath("//@data-question")
    assert len(set(identities)) == 3
    assert shared_book.content(listed).decode().split('"')[1::2] == identities
