import pytest
from playwright.sync_api import expect
from rendered import PROJECT

from econbook.source.book import Book
from econbook.source.glossary import Glossary
from econbook.source.project import page_of

pytestmark = pytest.mark.browser
FIRST_HITS = """(queries) => queries.map((query) => {
  const input = document.querySelector(".search input");
  input.value = query;
  input.dispatchEvent(new Event("input"));
  return document.querySelector(".search ol a")?.href;
})"""


def opened(page):
    page.keyboard.press("/")
    expect(page.locator(".search [role=status]")).to_have_text("")
    return page


def test_every_name_of_every_term_finds_its_definition_first(visit, address):
    wanted = {
        name: f"{address}{page_of(term.document)}#{term.anchor}"
        for term in Glossary(Book(PROJECT)).terms
        for name in [term.written, *term.names]
    }
    found = opened(visit("index.html")).evaluate(FIRST_HITS, list(wanted))
    assert dict(zip(wanted, found, strict=True)) == wanted


def test_what_students_type_finds_the_passage_that_teaches_it(visit):
    wanted = {
        "p value": "10-hypothesis-testing.html#term-p-value",
        "t-test": "10-hypothesis-testing.html#term-t-test",
        "F-test": "#term-f-test",
        "R²": "11-prediction-fit.html#term-",
        "R-squared": "11-prediction-fit.html#term-",
        "Gauss-Markov": "07-ols-properties.html#term-gauss-markov",
        "BLUE": "07-ols-properties.html#term-best-linear",
        "heteroscedasticity": "#term-heterosked",
        "heterosk": "#term-heterosked",
        "elasticities": "#term-elasticity",
        "first-order conditions": "06-ols-estimation.html#t",
        "four points by hand": "06-ols-estimation.html#exr-ols-four-points",
        "confidense interval": "09-confidence-intervals.html",
        "groupby": "chapters/",
    }
    found = opened(visit("chapters/notation.html")).evaluate(FIRST_HITS, list(wanted))
    hits = dict(zip(wanted, found, strict=True))
    assert {query: hit for query, hit in hits.items() if wanted[query] not in (hit or "")} == {}


def test_a_hit_reads_well_and_is_reached_by_keyboard(visit):
    page = opened(visit("index.html"))
    page.keyboard.type("cannot tell you")
    expect(page.locator(".search ol a").first).to_contain_text("What R² cannot tell you")
    page.locator(".search input").fill("<img src=x> zzzz")
    expect(page.locator(".search [role=status]")).to_have_text("No results.")
    page.locator(".search input").fill("elasticity")
    expect(page.locator(".search ol mark").first).to_have_text("elasticity")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#term-elasticity")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        ("*_files/search.js", "Search could not load. "),
        ("minisearch.js", "Search could not load. "),
        ("06-*_files/search.js", "Search could not load 1 of the"),
    ],
)
def test_a_search_that_cannot_load_says_so_and_tries_again(browser, address, lost, message):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address + "index.html")
        page.route(f"**/{lost}", lambda route: route.abort())
        page.click(".search-button")
        page.keyboard.type("residual")
        expect(page.locator(".search [role=status]")).to_contain_text(message)
        page.unroute_all()
        page.keyboard.press("Escape")
        page.click(".search-button")
        expect(page.locator(".search [role=status]")).to_contain_text("results.")
