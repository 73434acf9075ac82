"""Keeps a build of the book's files as they are now, giving it up when one of them changes."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from econbook.cache import Cache
from econbook.errors import BookError, report
from econbook.execute.worker import Workers
from econbook.outputs.maths import Katex
from econbook.pipeline import Build, Tools
from econbook.quarto.renderer import Renderer
from econbook.quarto.scripts import run_scripts, scripts_of
from econbook.source.book import Book
from econbook.source.project import Project, find_root
from econbook.source.snapshot import EVERY_FILE, Snapshot
from econbook.tasks import Tasks

T = TypeVar("T")
WORK = ".econbook"
MOST_ROUNDS = 5


class Session:
    def __init__(self, root: Path, *, forgiving: bool = False, scripts: bool = True) -> None:
        self.root, self.scripts = find_root(root), scripts
        cache = Cache(self.root / WORK)
        self.tools = Tools(cache, Workers(), Renderer(cache), Katex(), forgiving)
        self.snapshot, self._tasks = Snapshot(self.root), Tasks()
        self._changing = asyncio.Lock()
        # Counts the builds.
        self.version = 0

    async def refresh(self) -> str | None:
        """Give up the build if any of its inputs has changed, and name that input."""
        async with self._changing:
            if changed := self.snapshot.changed():
                await self._tasks.stop()
                self.snapshot, self._tasks = Snapshot(self.root), Tasks()
                self.version += 1
            return changed

    async def make(self, want: Callable[[Build], Awaitable[T]]) -> T:
        """What `want` gets from a build whose inputs stayed the same from its start to its end."""

        async def attempt() -> T:
            return await want(await self._tasks.get(Session._read, self))

        await self.refresh()
        rounds = 0
        while True:
            version, task = self.version, self._tasks.spawn(attempt())
            await asyncio.wait([task])
            changed = await self.refresh()
            if version == self.version:
                return task.result()
            rounds += bool(changed)
            if rounds == MOST_ROUNDS:
                raise BookError(f"{changed} keeps changing while the book is built")
            if not self.tools.forgiving:
                report(f"{changed} changed during the build; going on from there")

    async def _read(self) -> Build:
        project = Project(self.root, self.snapshot)
        if self.scripts and scripts_of(project, "pre-render"):
            # A script may read or write any file.
            self.snapshot.seen.clear()
            try:
                await run_scripts(project, "pre-render", project.pages)
            finally:
                self.snapshot.look(EVERY_FILE)
            project = Project(self.root, self.snapshot)
        return Build(Book(project), self.tools, self._tasks)

    def run(self, work: Callable[["Session"], Awaitable[T]]) -> T:
        """Do one piece of work, and close."""

        async def main() -> T:
            try:
                return await work(self)
            finally:
                await self.close()

        return asyncio.run(main())

    async def close(self) -> None:
        await self._tasks.stop()
        self.tools.workers.close()
        self.tools.katex.close()
        await self.tools.renderer.close()
        self.tools.cache.sweep()
