"""Links a rendered page to the others: fills in its references and checks its addresses."""

import html
import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from urllib.parse import quote, unquote, urlsplit

from econbook.cache import Cache, Entry, Tree
from econbook.quarto.log import locate
from econbook.quarto.page import MAIN, REFERENCE, Numbers
from econbook.source.checks.references import no_file
from econbook.source.document import Document, resolve
from econbook.source.project import page_of

ADDRESS = re.compile(r'(<(?:a|img)\b[^<>]*? (?:href|src)=")([^"]*)(?=([^<>]*))')
# What a reference shows while the chapter that it points to does not build.
UNKNOWN = "?"


class Page:
    def __init__(self, document: Document, rendered: Entry, cache: Cache) -> None:
        self.document, self.files, self.cache = document, rendered.files, cache
        self.address, self.numbers = page_of(document.name), Numbers(**rendered.value)
        self.text = cache.text(self.files[self.address])

    @cached_property
    def labels(self) -> set[str]:
        return {label for _, label in REFERENCE.findall(self.text)}

    @cached_property
    def links(self) -> list[tuple[str, str, str]]:
        """Each address in the text that stays in the site, with its file and its anchor."""
        main, found = MAIN.search(self.text), []
        for _, address, rest in ADDRESS.findall(main[0] if main else ""):
            url = urlsplit(html.unescape(address))
            # Only the page for a wrong address has paths from the root, which are the host's.
            if not (url.scheme or url.netloc or url.path.startswith("/")):
                file = resolve(self.document.folder, unquote(url.path)) if url.path else ""
                # The glossary's anchors come from the source, and are set after linking.
                anchor = "" if 'class="defined-at"' in rest else unquote(url.fragment)
                found.append((unquote(url.geturl()), file, anchor))
        return found

    @property
    def wanted(self) -> set[str]:
        """The labels and anchors that it points to without naming a page, and does not hold."""
        anchors = {anchor for _, file, anchor in self.links if anchor and not file}
        return (self.labels - self.numbers.labels.keys()) | (anchors - set(self.numbers.anchors))

    def link(self, others: dict[str, Numbers]) -> Tree:
        """The page and its files. `others` holds the pages that it points to, by address."""
        pages = {self.address: self.numbers} | others
        labels = {k: words for page in reversed(pages.values()) for k, words in page.labels.items()}
        numbered = (
            'class="header-section-number"' in self.text
            or 'class="chapter-number"' in _title(self.text)
        )

        def fill(reference: re.Match[str]) -> str:
            whole, number, caption = labels.get(reference[2], [UNKNOWN] * 3)
            # As in Quarto, a page without numbers refers to a section by its title.
            if reference[2].startswith("sec-") and not numbered:
                return caption or reference[2]
            return number if reference[1] else whole

        def point(link: re.Match[str]) -> str:
            anchor = unquote(html.unescape(link[2])).removeprefix("#")
            owner = _owner(anchor, pages) if link[2].startswith("#") else None
            if owner in (None, self.address):
                return link[0]
            path = posixpath.relpath(f"/{owner}", f"/{self.document.folder}")
            return link[1] + quote(path) + ("" if pages[owner].title_label == anchor else link[2])

        linked = ADDRESS.sub(point, REFERENCE.sub(fill, self.text))
        return self.files | {self.address: self.cache.add(linked)}

    def faults(self, others: dict[str, Numbers], site: Collection[str]) -> Iterator[str]:
        """`site` holds the addresses of the files that are not the page's own."""
        pages = {self.address: self.numbers} | others
        missing = [
            label for label in self.labels if not any(label in p.labels for p in pages.values())
        ]
        for label in sorted(missing):
            yield from self._at(f"@{label}", f"unresolved cross-reference @{label}")
        for address, file, anchor in self.links:
            if file and file != "." and file not in self.files and file not in site:
                yield from self._at(posixpath.basename(file), no_file(address))
            elif anchor and anchor not in missing and (not file or file in pages):
                held = _owner(anchor, {file: pages[file]} if file else pages)
                yield from [] if held else self._at(f"#{anchor}", f"unresolved link to {address}")

    def _at(self, text: str, cause: str) -> list[str]:
        return [f"{where}: {cause}" for where in locate([self.document], text)]


def _owner(anchor: str, pages: dict[str, Numbers]) -> str | None:
    held = (a for a, page in pages.items() if anchor in page.anchors or anchor == page.title_label)
    return next(held, None)


def _title(text: str) -> str:
    title = re.search(r'<h1 class="title".*?</h1>', text, re.DOTALL)
    return title[0] if title else ""
