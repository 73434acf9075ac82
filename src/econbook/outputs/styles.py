"""Drops the rules of Bootstrap's style sheets that no page of the site can match."""

import re
from collections.abc import Iterator
from typing import Any

import tinycss2

from econbook.cache import Cache, Entry, Tree, digest

WORD = re.compile(r"[\w-]+")
NAME = re.compile(r"[.#](-?[A-Za-z_][\w-]*)")
NAMING = re.compile(r"""\s(?:class|id|on\w+)=(?:"[^"]*"|'[^']*')|<script\b.*?</script>""", re.S)
REPEATS_A_PAGE = re.compile(r"_files/(search|targets)\.js$")
GROUPS = {"media", "supports", "container", "layer"}


def trim_styles(site: Tree, cache: Cache) -> Tree:
    """The trimmed sheets."""
    # Any word in a script may become a class name. The files beside a page repeat its text.
    texts: set[str] = set()
    for address, file in site.items():
        if address.endswith((".html", ".js")) and not REPEATS_A_PAGE.search(address):
            text = cache.path(file).read_bytes().decode("latin-1")
            texts.update(NAMING.findall(text) if address.endswith(".html") else [text])
    words = set(WORD.findall(" ".join(texts)))
    trimmed = {}
    for address, file in site.items():
        if re.fullmatch(r"site_libs/bootstrap/.*\.css", address):
            css = cache.text(file)
            used = words.intersection(NAME.findall(css))
            slot, key = f"sheet {re.sub('-[0-9a-f]{32}', '', address)}", digest(file, sorted(used))
            if not (entry := cache.fetch(slot, key)):
                kept = "".join(_kept(tinycss2.parse_stylesheet(css), used))
                entry = cache.store(slot, key, Entry(None, {"": cache.add(kept)}))
            trimmed[address] = entry.files[""]
    return trimmed


def _kept(rules: list[Any], words: set[str]) -> Iterator[str]:
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword in GROUPS and rule.content:
            if inner := "".join(_kept(tinycss2.parse_rule_list(rule.content), words)):
                yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{inner}}}"
        elif rule.type == "qualified-rule":
            if selectors := list(_possible_selectors(rule.prelude, words)):
                yield f"{','.join(selectors)}{{{tinycss2.serialize(rule.content)}}}"
        elif rule.type in ("at-rule", "comment"):  # the comments hold the licences
            yield rule.serialize()


def _possible_selectors(tokens: list[Any], words: set[str]) -> Iterator[str]:
    selector: list[Any] = []
    possible = True
    for token in [*tokens, None]:
        if token is None or token == ",":
            if possible:
                yield tinycss2.serialize(selector)
            selector, possible = [], True
            continue
        if token.type == "hash" or (token.type == "ident" and selector and selector[-1] == "."):
            possible = possible and token.value in words
        selector.append(token)
