"""Drops the rules of Bootstrap's style sheets that no page of the site can match."""

import re
from collections.abc import Iterator
from typing import Any

import tinycss2

from econbook.cache import Cache, Entry, Tree, digest

WORD = re.compile(r"[\w-]+")
NAMING = re.compile(r"""\s(?:class|id|on\w+)=(?:"[^"]*"|'[^']*')|<script\b.*?</script>""", re.S)
REPEATS_A_PAGE = re.compile(r"_files/(search|targets)\.js$")
GROUPS = {"media", "supports", "container", "layer"}


def trim_styles(site: Tree, cache: Cache, themes: Cache) -> Tree:
    """The trimmed sheets."""
    # Any word in a script may become a class name. The files beside a page repeat its text.
    texts: set[str] = set()
    for address, file in site.items():
        if address.endswith((".html", ".js")) and not REPEATS_A_PAGE.search(address):
            text = cache.path(file).read_bytes().decode("latin-1")
            texts.update(NAMING.findall(text) if address.endswith(".html") else [text])
    words = set(WORD.findall(" ".join(texts)))
    sheets = {
        a: file for a, file in site.items() if re.fullmatch(r"site_libs/bootstrap/.*\.css", a)
    }
    rules = _rules_of(list(sheets.values()), cache, themes)
    return {address: cache.add(_kept(rules[file], words)) for address, file in sheets.items()}


def _rules_of(sheets: list[str], cache: Cache, themes: Cache) -> dict[str, list[Any]]:
    """Parsing is slow, so its result is kept among the compiled themes, in one of 16 slots."""
    key = digest(sorted(sheets))
    if not (entry := themes.fetch(f"rules {key[0]}", key)):
        parsed = {
            file: list(_parsed(tinycss2.parse_stylesheet(cache.text(file)))) for file in sheets
        }
        entry = themes.store(f"rules {key[0]}", key, Entry(parsed, {}))
    return dict(entry.value)


def _parsed(rules: list[Any]) -> Iterator[list[Any]]:
    """Each rule as its kind and its parts. A selector comes with the names that it needs."""
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword in GROUPS and rule.content:
            start = f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}"
            yield ["group", start, list(_parsed(tinycss2.parse_rule_list(rule.content)))]
        elif rule.type == "qualified-rule":
            yield ["rule", list(_selectors(rule.prelude)), tinycss2.serialize(rule.content)]
        elif rule.type in ("at-rule", "comment"):  # the comments hold the licences
            yield ["whole", rule.serialize()]


def _selectors(tokens: list[Any]) -> Iterator[tuple[str, list[str]]]:
    selector: list[Any] = []
    names: list[str] = []
    for token in [*tokens, None]:
        if token is None or token == ",":
            yield tinycss2.serialize(selector), names
            selector, names = [], []
            continue
        if token.type == "hash" or (token.type == "ident" and selector and selector[-1] == "."):
            names.append(token.value)
        selector.append(token)


def _kept(rules: list[Any], words: set[str]) -> str:
    kept = []
    for rule in rules:
        match rule:
            case "group", start, inner if body := _kept(inner, words):
                kept.append(f"{start}{{{body}}}")
            case "rule", selectors, body:
                possible = ",".join(text for text, names in selectors if words.issuperset(names))
                kept.append(possible and f"{possible}{{{body}}}")
            case "whole", text:
                kept.append(text)
    return "".join(kept)
