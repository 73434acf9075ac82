"""Finds out which other pages a page points to, and gets their numbers with the least work."""

import asyncio
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from econbook.cache import Entry, Tree, digest
from econbook.errors import BookError, refuse
from econbook.execute.results import Results
from econbook.outputs.pages import Page
from econbook.quarto.page import Numbers
from econbook.quarto.typst import pdf_name
from econbook.source.book import as_label
from econbook.source.project import page_of
from econbook.tasks import once

if TYPE_CHECKING:
    from econbook.pipeline import Build

HEAD_START_SECONDS = 0.2


class Linker:
    def __init__(self, build: "Build") -> None:
        self.build, self.book, self.cache, self.tasks = build, build.book, build.cache, build.tasks
        self.names = {page_of(name): name for name in self.book.documents}
        # For each page, the faults of other chapters that left its references without numbers.
        self.notices: dict[str, list[str]] = {}

    async def link(self, name: str) -> Tree:
        # The chapters that it cites are on their way while it is rendered.
        rendered = self.build.rendered(name)
        cited = [as_label(mark.name) for mark in self.book.prose[name].citations]
        for other in {other for label in cited for other in self.book.owners(label)} - {name}:
            self.tasks.spawn(self._soon(other))
        page = await rendered

        needed, others, notices = self._needs(page), {}, []
        found = await asyncio.gather(*map(self._numbers, needed), return_exceptions=True)
        for other, numbers in zip(needed, found, strict=True):
            if isinstance(numbers, Numbers):
                others[page_of(other)] = numbers
            elif isinstance(numbers, BookError) and self.build.tools.forgiving:
                notices.append(str(numbers))
            else:
                raise numbers
        faults = list(page.faults(others, await self._site(page, others)))
        if faults and notices:
            self.notices[name] = notices
        else:
            refuse(faults)
        return page.link(others)

    async def _soon(self, name: str) -> None:
        # Checking it would keep Quarto waiting for the page itself.
        await asyncio.sleep(HEAD_START_SECONDS)
        await self._numbers(name)

    def _needs(self, page: Page) -> list[str]:
        """The documents whose numbers, anchors or notebooks the page points to."""
        needed: set[str] = set()
        for label in page.wanted:
            needed.update(self.book.owners(label) or self.book.documents)
        for _, file, anchor in page.links:
            if anchor and file in self.names:
                needed.add(self.names[file])
            elif file.endswith(".ipynb"):
                stem = PurePosixPath(file).stem
                needed.update(n for n in self.book.documents if PurePosixPath(n).stem == stem)
        return [name for name in self.book.documents if name in needed - {page.document.name}]

    async def _site(self, page: Page, others: dict[str, Numbers]) -> set[str]:
        """Enough of the site's addresses to check the page's links against."""
        site = {*self.names, *(found.notebook or "" for found in [page.numbers, *others.values()])}
        files = {file for _, file, _ in page.links if file} - page.files.keys()
        if files - site:
            site |= (await self.build.resources()).keys()
        if any(file.endswith(".pdf") for file in files - site):
            site.add(pdf_name(await self.build.frame()))
        return site

    @once
    async def _numbers(self, name: str) -> Numbers:
        try:
            await self.build.check([name])
            if await self.build.executor.is_slow(name):
                raise BookError(f"{name} is still running")
            key = self.build.jobs.numbering(name, await self.build.results(name, "html"))
            if not (entry := self.cache.fetch(f"numbers {name}", key)):
                return (await self.build.rendered(name)).numbers
        except BookError:
            # A chapter that does not build keeps its numbers, while its headings and labels stay.
            entry = self.cache.fetch(f"outline {name}", self._outline(name))
            if not (entry and self.build.tools.forgiving):
                raise
        return Numbers(**entry.value)

    def remember(self, name: str, results: Results, numbers: Numbers) -> None:
        entry = Entry(asdict(numbers), {})
        keys = {"numbers": self.build.jobs.numbering(name, results), "outline": self._outline(name)}
        for kind, key in keys.items():
            if self.cache.fetch(f"{kind} {name}", key) != entry:
                self.cache.store(f"{kind} {name}", key, entry)

    def _outline(self, name: str) -> str:
        prose = self.book.prose[name]
        marks = [[heading[0] for heading in prose.headings], [mark.name for mark in prose.labels]]
        return digest(self.build.jobs.titles, self.book.project.config, marks)
