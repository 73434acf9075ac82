"""Puts pages together into a site, merging the files that each of them has a part of."""

import re
from collections.abc import Iterator

from econbook.cache import Cache, Tree
from econbook.quarto.page import Numbers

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
    if maps := [cache.text(files[SITEMAP]) for files in pages.values() if SITEMAP in files]:
        places = STAGED_AT.sub("", "".join(PLACE.findall("".join(maps))))
        site[SITEMAP] = cache.add(PLACE.sub("", maps[0]).replace("</urlset>", places + "</urlset>"))
    return site


def repeated_labels(pages: dict[str, Numbers]) -> Iterator[str]:
    """Those that cells printed; the source's own are found before anything runs."""
    first: dict[str, str] = {}
    for name, numbers in pages.items():
        for label in numbers.labels:
            if first.setdefault(label, name) != name:
                yield f"{name}: duplicate label '{label}', also in {first[label]}"
