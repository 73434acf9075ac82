"""What a first visit to chapter 6 transfers, and how soon it can be read on a phone."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from bench.browser import ZippingHandler, chromium, serve, zipped
from bench.measure import PAGE, REPEATS, Row, timed

LIMIT_KB = 430
# Lighthouse's slow 4G: 150 ms for a round trip, 1.6 Mbit/s, and a processor four times slower.
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
SLOWDOWN = 4
MOMENTS = """() => {
  const fonts = performance.getEntriesByType("resource")
    .filter(({ name }) => /(KaTeX_Ma|stix-two-text)[^/]*woff2$/.test(name));
  const [painted] = performance.getEntriesByName("first-contentful-paint");
  return [painted.startTime, Math.max(painted.startTime, ...fonts.map((f) => f.responseEnd))];
}"""


def first_visit(book: Path) -> Iterator[Row]:
    timed(book, "build")
    with chromium() as browser:
        sizes = transferred(browser, book / "_book", PAGE)
        visits = [_on_a_phone(browser, book / "_book") for _ in range(REPEATS)]
    parts = ", ".join(f"{kind} {size:.0f}" for kind, size in sizes.most_common())
    total = sizes.total()
    yield Row("Chapter 6, gzipped", f"{total} KB (limit {LIMIT_KB}): {parts}", total <= LIMIT_KB)
    shown, final = (median(times) / 1000 for times in zip(*visits, strict=True))
    yield Row("Chapter 6 on a slow phone", f"{shown:6.2f} s to read, {final:.2f} s with its fonts")


def _on_a_phone(browser: Browser, site: Path) -> list[float]:
    """Milliseconds until text and maths first show, and until their fonts have arrived."""
    with (
        serve(site, ZippingHandler) as address,
        browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context,
    ):
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(address + PAGE, wait_until="networkidle")
        return list(page.evaluate(MOMENTS))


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
        sizes[file.suffix[1:]] += len(zipped(file))
    return Counter({kind: round(size / 1000) for kind, size in sizes.items()})
