"""What a first visit to chapter 6 transfers."""

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from bench.browser import chromium, serve
from bench.measure import PAGE, Row, timed

LIMIT_KB = 430


def first_visit(book: Path) -> Iterator[Row]:
    timed(book, "build")
    with chromium() as browser:
        sizes = transferred(browser, book / "_book", PAGE)
    parts = ", ".join(f"{kind} {size:.0f}" for kind, size in sizes.most_common())
    total = sizes.total()
    yield Row("Chapter 6, gzipped", f"{total} KB (limit {LIMIT_KB}): {parts}", total <= LIMIT_KB)


def transferred(browser: Browser, site: Path, path: str) -> Counter[str]:
    """Kilobytes by kind of file, each file gzipped and counted once."""
    with serve(site) as address, browser.new_context() as context:
        page = context.new_page()
        urls: set[str] = set()
        page.on("request", lambda request: urls.add(request.url))
        page.goto(address + path, wait_until="networkidle")
    sizes: Counter[str] = Counter()
    for url in urls:
        file = site / url.removeprefix(address).partition("?")[0]
        sizes[file.suffix[1:]] += len(gzip.compress(file.read_bytes(), compresslevel=6))
    return Counter({kind: round(size / 1000) for kind, size in sizes.items()})
