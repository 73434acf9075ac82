"""The one way from the book's files to its outputs: read, execute, render, link, finish.

A caller asks a `Build` for what it wants, and the build does only what that needs and the cache
lacks. `econbook build` and `quarto render` ask for everything, and the preview for one page.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from econbook.cache import Cache, Entry, Tree, digest
from econbook.errors import BookError, refuse
from econbook.execute.results import Executor, Results
from econbook.execute.worker import Workers
from econbook.outputs.finish import Finisher
from econbook.outputs.linker import Linker
from econbook.outputs.maths import Katex
from econbook.outputs.notebook_setup import setup_code, setup_inputs
from econbook.outputs.pages import Page
from econbook.outputs.pdf import make_pdf
from econbook.outputs.site import merge_pages, repeated_labels
from econbook.outputs.styles import trim_styles
from econbook.quarto.jobs import Jobs
from econbook.quarto.log import QuartoError, bad_maths, diagnose
from econbook.quarto.renderer import Renderer
from econbook.quarto.resident import Job
from econbook.quarto.tex import tex_faults
from econbook.source.book import Book
from econbook.source.checks import faults_in
from econbook.source.checks.brand import brand_faults
from econbook.source.mentions import resources
from econbook.source.project import page_of
from econbook.source.snapshot import PACKAGES
from econbook.tasks import Tasks, all_or_faults, once


@dataclass
class Tools:
    """What outlasts a build."""

    cache: Cache
    workers: Workers
    renderer: Renderer
    katex: Katex
    # Whether a page may be had while another chapter is broken or slow, as in the preview.
    forgiving: bool
    failed_runs: dict[str, Entry] = field(default_factory=dict)


class Build:
    """The outputs of the book's files as they stood at one time. Each is made when asked for."""

    def __init__(self, book: Book, tools: Tools, tasks: Tasks) -> None:
        self.book, self.tools, self.tasks = book, tools, tasks
        self.project, self.cache = book.project, tools.cache
        self.executor = Executor(
            book, tasks, self.cache, tools.workers, tools.failed_runs, patient=not tools.forgiving
        )
        self.jobs = Jobs(book, self.cache)
        self.linker = Linker(self)
        self.finisher = Finisher(self.jobs.glossary, self.cache, tools.katex)
        self._brand_faults = list(brand_faults(self.project))

    # Read and execute

    async def check(self, names: list[str]) -> None:
        if any([await self._faults(name) for name in names]):
            found = [fault for name in names for fault in faults_in(self.book, name, doubtful=True)]
            refuse(self._brand_faults + found)
        refuse(self._brand_faults)

    @once
    async def _faults(self, name: str) -> list[str]:
        return faults_in(self.book, name)

    @once
    async def results(self, name: str, to: str) -> Results:
        await self.check([name])
        return await self.executor.results(name, to)

    # Render

    @once
    async def rendered(self, name: str) -> Page:
        """A page on its own, with its references still to be filled in."""
        results = await self.results(name, "html")
        entry = await self.render(self.jobs.page(name, results))
        page = Page(self.book.documents[name], entry, self.cache)
        self.linker.remember(name, results, page.numbers)
        return page

    @once
    async def frame(self) -> Entry:
        return await self.render(self.jobs.frame())

    async def render(self, job: Job) -> Entry:
        try:
            return await self.tools.renderer.result(job)
        except QuartoError as error:
            raise self.explain(error, job.names or self.project.documents) from None

    def explain(self, error: QuartoError, names: list[str]) -> BookError:
        faults = []
        if any(bad_maths(str(error))):
            # Pandoc quotes a formula with its macros expanded, so it is asked again for the place.
            faults = [fault for name in names for fault in tex_faults(self.book.prose[name])]
        faults = faults or diagnose(str(error), [self.book.documents[name] for name in names])
        return BookError("\n".join(dict.fromkeys(faults)))

    # Link and finish

    @once
    async def linked(self, name: str) -> Tree:
        await self.check([name])
        return await self.linker.link(name)

    @once
    async def page(self, name: str) -> Tree:
        """A page, with its figures, scripts and styles."""
        terms, files = self.finisher.terms_of(name), await self.linked(name)
        try:
            finished = await asyncio.to_thread(
                self.finisher.finish, name, files[page_of(name)], terms
            )
        except QuartoError as error:
            raise self.explain(error, [name]) from None
        return files | finished

    async def pages(self, names: list[str]) -> Tree:
        await self.check(names)
        finished = [self.tasks.start(Build.page, self, name) for name in names]
        # The first chapter to fail stops the build, but every broken link is named.
        await asyncio.gather(*map(self.rendered, names))
        pages = await all_or_faults(map(asyncio.shield, finished))
        return merge_pages(dict(zip(map(page_of, names), pages, strict=True)), self.cache)

    @once
    async def resources(self) -> Tree:
        return self.jobs.copies(resources(self.project))

    @once
    async def notebook(self, name: str) -> Tree:
        files, document = await self.linked(name), self.book.documents[name]
        address = (await self.rendered(name)).numbers.notebook
        if not address:
            return {}

        def read(address: str) -> bytes | None:
            return self.cache.path(files[address]).read_bytes() if address in files else None

        def make() -> Tree:
            from econbook.outputs.notebooks import make_notebook  # slow to import

            page, setup = (
                self.cache.text(files[page_of(name)]),
                setup_code(self.project, document, self.cache),
            )
            return {address: self.cache.add(make_notebook(document, page, setup, read))}

        inputs = [files, document.lines, setup_inputs(self.project, document)]
        key = digest(inputs, self.project.snapshot.look(PACKAGES))
        return await self.cached(f"notebook {name}", key, lambda: asyncio.to_thread(make))

    async def site(self) -> Tree:
        """Every page and notebook, and the files that go with them."""
        names = self.project.pages
        await self.check(names)
        notebooks = [self.tasks.start(Build.notebook, self, name) for name in names]
        site = await self.resources() | await self.pages(names)
        refuse(repeated_labels({name: (await self.rendered(name)).numbers for name in names}))
        trim = partial(trim_styles, site, self.cache, self.tools.renderer.themes)
        site |= await self.cached("styles", digest(site), lambda: asyncio.to_thread(trim))
        for notebook in await all_or_faults(notebooks):
            site |= notebook
        return site

    async def pdf(self) -> Tree:
        await self.check(self.project.documents)
        return await make_pdf(self)

    async def cached(self, slot: str, key: str, make: Callable[[], Awaitable[Tree]]) -> Tree:
        if entry := self.cache.fetch(slot, key):
            return entry.files
        files = await make()
        # A file saved meanwhile may have been read in either state, which no key describes.
        if not self.project.snapshot.changed():
            self.cache.store(slot, key, Entry(None, files))
        return files
