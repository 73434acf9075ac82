import pytest
from rendered import SITE

from bench.browser import chromium, serve


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address():
    with serve(SITE) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens a page of the site. Any error in the console, or request elsewhere, fails the test."""
    contexts, faults = [], []

    def watch(request):
        if not request.url.startswith((address, "data:")):
            faults.append(f"request to {request.url}")

    def open_page(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", watch)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
