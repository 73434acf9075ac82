"""Puts pages together into a site, merging the files that each of them has a part of."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from econbook.cache import Cache, Tree
from econbook.quarto.page import SEARCH, Numbers

SITEMAP = "sitemap.xml"
PLACE = re.compile(r" *<url>.*?</url>\n?", re.DOTALL)
# The time at which the page was staged, which says nothing of its source.
STAGED_AT = re.compile(r"\s*<lastmod>.*?</lastmod>")


def merge_pages(pages: dict[str, Tree], cache: Cache) -> Tree:
    """`pages` holds each page's files, by its address."""
    site = {address: file for files in pages.values() for address, file in files.items()}
    # Quarto gives a page rendered alone an index.html that leads to it.
    site = {address: file for address, file in site.items() if address != "index.html"}
    site |= {address: files[address] for address, files in pages.items()}
    if indexes := _parts(pages.values(), SEARCH, cache):
        site[SEARCH] = _search([entry for index in indexes for entry in json.loads(index)], cache)
    if maps := _parts(pages.values(), SITEMAP, cache):
        places = STAGED_AT.sub("", "".join(PLACE.findall("".join(maps))))
        site[SITEMAP] = cache.add(PLACE.sub("", maps[0]).replace("</urlset>", places + "</urlset>"))
    return site


def beside_the_rest(some: Tree, output: Path, cache: Cache) -> Tree:
    """A few pages' files, fit to be published among the pages that `output` already holds."""
    some = {address: file for address, file in some.items() if address != SITEMAP}
    with suppress(KeyError, OSError, ValueError):
        old, new = json.loads((output / SEARCH).read_bytes()), json.loads(cache.text(some[SEARCH]))
        kept = [entry for entry in old if entry["href"].partition("#")[0] not in some]
        some[SEARCH] = _search(kept + new, cache)
    return some


def repeated_labels(pages: dict[str, Numbers]) -> Iterator[str]:
    """Those that cells printed; the source's own are found before anything runs."""
    first: dict[str, str] = {}
    for name, numbers in pages.items():
        for label in numbers.labels:
            if first.setdefault(label, name) != name:
                yield f"{name}: duplicate label '{label}', also in {first[label]}"


def _parts(pages: Iterable[Tree], address: str, cache: Cache) -> list[str]:
    return [cache.text(files[address]) for files in pages if address in files]


def _search(entries: list[object], cache: Cache) -> str:
    return cache.add(json.dumps(entries, ensure_ascii=False, indent=1))
