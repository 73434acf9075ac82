"""Makes a linked page ready for its readers, with the files that search and references load."""

import json
import posixpath
from functools import cached_property
from html import escape
from urllib.parse import quote

from econbook.cache import Cache, Entry, Tree, digest
from econbook.outputs.libraries import MATHS_STYLE, library_files
from econbook.outputs.maths import Katex, set_maths, spell_maths
from econbook.outputs.search import mark_terms, search_index
from econbook.outputs.targets import targets
from econbook.quarto import chrome
from econbook.quarto.page import MAIN
from econbook.source.glossary import Glossary, Term
from econbook.source.project import page_of


class Finisher:
    def __init__(self, glossary: Glossary, cache: Cache, katex: Katex) -> None:
        self.glossary, self.cache, self.katex = glossary, cache, katex
        project = glossary.book.project
        searched = project.section("book").get("search") is not False
        self.searched = project.documents if searched else []

    def terms_of(self, name: str) -> list[Term]:
        return [term for term in self.glossary.terms if term.document == name]

    def finish(self, name: str, linked: str, terms: list[Term]) -> Tree:
        """`linked` is the page's file in the cache."""
        slot, key = f"finished {name}", digest(linked, terms, self.searched)
        if not (entry := self.cache.fetch(slot, key)):
            made = self._finish(name, mark_terms(self.cache.text(linked), terms), terms)
            files = {address: self.cache.add(text) for address, text in made.items()}
            entry = self.cache.store(slot, key, Entry(None, files))
        return self._libraries | entry.files

    @cached_property
    def _libraries(self) -> Tree:
        if not (entry := self.cache.fetch("libraries", "")):
            made = library_files() | {chrome.SCRIPT: chrome.plain_script()}
            files = {address: self.cache.add(content) for address, content in made.items()}
            entry = self.cache.store("libraries", "", Entry(None, files))
        return entry.files

    def _finish(self, name: str, page: str, terms: list[Term]) -> dict[str, str]:
        known = self.cache.fetch(f"formulas {name}", "")
        formulas = self.katex.formulas(page, known.value if known else {})
        if not known or formulas != known.value:
            self.cache.store(f"formulas {name}", "", Entry(formulas, {}))

        main = "".join(MAIN.findall(page)) or "<main></main>"
        shown = {label: set_maths(text, formulas) for label, text in targets(main).items()}
        files = {beside(name, "targets.js"): _script(shown)} if shown else {}
        if name in self.searched:
            index = search_index(spell_maths(main, formulas), terms)
            files[beside(name, "search.js")] = _script(index)
        page = chrome.mend(page).replace("</title>", f"</title>\n{self._head(page)}", 1)
        return files | {page_of(name): set_maths(page, formulas)}

    def _head(self, page: str) -> str:
        root = chrome.root_of(page)
        links = [f'<link rel="stylesheet" href="{root}{MATHS_STYLE}">']
        if self.searched:
            pages = escape(json.dumps([quote(page_of(name)) for name in self.searched]))
            links.append(f'<meta name="econbook:search" content="{pages}" data-root="{root}">')
        return "\n".join(links)


def beside(document: str, file: str) -> str:
    """An address in the folder of a page's figures."""
    return f"{posixpath.splitext(document)[0]}_files/{file}"


def _script(data: object) -> str:
    """A page opened from disk may load a script, though no other file."""
    return f"document.currentScript.data = {json.dumps(data, ensure_ascii=False)};\n"
