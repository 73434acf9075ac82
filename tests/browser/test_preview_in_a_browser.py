import pytest
from cells import cell
from playwright.sync_api import expect
from small_book import ONE, TWO, SmallBook

pytestmark = pytest.mark.browser
LONG = "\n\n".join(f"Paragraph {number}." for number in range(80))
SOLUTION = "\n\n::: {#exr-a}\nAsk.\n\n::: {.solution}\nTell.\n:::\n:::\n\n"
PATIENCE = {"timeout": 60_000}


@pytest.fixture(scope="module")
def live(tmp_path_factory, browser):
    book = SmallBook(tmp_path_factory.mktemp("live") / "book")
    with book.preview() as preview, browser.new_context() as context:
        yield book, context.new_page(), preview.address


def test_the_author_keeps_their_place_through_an_error_and_its_fix(live):
    book, page, address = live
    book.chapter(LONG + SOLUTION + LONG)
    page.goto(address + "chapters/1-one.html")
    page.click("summary:text('Solution')")
    top = page.evaluate("scrollY")
    assert top > 1000

    book.chapter(LONG + SOLUTION + LONG + "\n\n" + cell("1 / 0 < '<b>'"))
    error = page.locator("#econbook-error")
    expect(error).to_contain_text(f"{ONE}:334: ZeroDivisionError", **PATIENCE)
    expect(error).to_be_in_viewport()
    expect(page.get_by_text("Tell.")).to_be_in_viewport()

    book.chapter(LONG + SOLUTION + LONG + "\n\nMended.")
    expect(page.locator("main")).to_contain_text("Mended.", **PATIENCE)
    page.wait_for_load_state()
    expect(error).to_be_hidden()
    expect(page.get_by_text("Tell.")).to_be_in_viewport()
    assert page.evaluate("scrollY") == pytest.approx(top, abs=2)


def test_an_edit_elsewhere_does_not_reload_the_page(live):
    book, page, address = live
    page.goto(address + "index.html")
    page.evaluate("window.untouched = true")
    page.wait_for_timeout(500)
    with page.expect_response(lambda reply: "/.state?" in reply.url):
        book.chapter("Edited.", "two")
    page.wait_for_timeout(500)
    assert page.evaluate("window.untouched")


def test_a_missing_page_appears_once_it_is_listed(live):
    book, page, address = live
    page.goto(address + "chapters/3-new.html")
    expect(page.locator("#econbook-error")).to_have_text("The book has no such page.")
    book.write("chapters/3-new.qmd", "# New\n\nAdded.\n")
    book.configure("book", chapters=["index.qmd", ONE, TWO, "chapters/3-new.qmd"])
    expect(page.locator("main")).to_contain_text("Added.", **PATIENCE)


def test_search_waits_for_its_index_and_asks_for_it_once(live):
    book, page, address = live
    book.chapter("See @eq-nowhere.")
    book.chapter(cell("import time\ntime.sleep(3)") + "A zebra.", "two")
    asked = []
    page.goto(address + "index.html")
    page.on("request", lambda request: asked.append(request.url))
    page.click(".search-button")
    page.keyboard.type("zebra", delay=50)
    status = page.locator(".search [role=status]")
    expect(status).to_contain_text("Loading")
    expect(page.locator(".search ol")).to_contain_text("A zebra.", **PATIENCE)
    expect(status).to_contain_text("could not load 1 of the", **PATIENCE)
    assert len([url for url in asked if url.endswith("2-two_files/search.js")]) == 1
