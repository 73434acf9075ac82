"""Checks that every link within the rendered site leads somewhere."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml import html

from econbook.build.diagnose import locate
from econbook.build.project import page_of
from econbook.build.source import Document
from econbook.errors import BookError


def read_page(path: Path) -> html.HtmlElement:
    return html.fromstring(path.read_text(encoding="utf-8"))


def check_links(site: Path, documents: list[Document]) -> None:
    page = cache(read_page)

    @cache
    def anchors(path: Path) -> set[str]:
        return set(page(path).xpath("//@id"))

    faults = []
    for document in documents:
        path = (site / page_of(document.name)).resolve()
        for address in page(path).xpath("//main//a/@href | //main//img/@src"):
            url = urlsplit(address)
            if url.scheme or url.netloc:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            anchor = unquote(url.fragment)
            if not target.exists():
                missing = target.name
            elif anchor and target.suffix == ".html" and anchor not in anchors(target):
                missing = f"#{anchor}"
            else:
                continue
            faults.append(f"{locate([document], missing)}: unresolved link to {address}")
    if faults:
        raise BookError("\n".join(dict.fromkeys(faults)))
