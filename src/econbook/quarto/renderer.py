"""Gives each job's result from the cache, or from the next Quarto to come free."""

import asyncio
import shutil
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from econbook.cache import Cache, Entry, digest
from econbook.errors import report
from econbook.processes import worker_count
from econbook.quarto.install import USER_CACHE
from econbook.quarto.log import QuartoError
from econbook.quarto.resident import Job, Resident
from econbook.tasks import Places, leave_to_callers

# Compiled themes are the same for most books, so they are kept for all of the user's.
THEMES = USER_CACHE / "themes"
# Each holds about 500 MB, with its Pandoc.
MOST_RESIDENTS = 4
# A job that nobody waits for has this long to finish, which is quicker than loading Quarto again.
GRACE_SECONDS = 5


class Renderer:
    def __init__(self, cache: Cache) -> None:
        self.cache, self.themes = cache, Cache(THEMES)
        self.places = Places(min(worker_count(), MOST_RESIDENTS))
        self.idle: list[Resident] = []
        self.first_page = asyncio.Lock()
        self.running: dict[str, asyncio.Task[Entry]] = {}
        self.callers: Counter[str] = Counter()

    async def warm_up(self, profiles: list[str]) -> None:
        """Start Quarto ahead of the first job."""
        await self.places.take(rank=0)
        resident = self.idle.pop() if self.idle else Resident()
        try:
            await resident.start(profiles)
        finally:
            self.idle.append(resident)
            self.places.give_back()

    @asynccontextmanager
    async def one_fewer(self) -> AsyncIterator[None]:
        """Lends one Quarto's memory, and its place, to other work."""
        await self.places.take(rank=0)
        try:
            if self.idle:
                resident = self.idle.pop(0)
                try:
                    await resident.stop()
                finally:
                    self.idle.insert(0, resident)
            yield
        finally:
            self.places.give_back()

    def stored(self, job: Job) -> Entry | None:
        return self.cache.fetch(job.slot, job.key)

    def store(self, job: Job, entry: Entry) -> Entry:
        return self.cache.store(job.slot, job.key, entry)

    async def result(self, job: Job) -> Entry:
        if entry := self.stored(job):
            return entry
        if job.to == "html" and not self._theme(job):
            # A theme takes seconds to compile, so one page does that for the rest.
            async with self.first_page:
                if not self._theme(job):
                    return await self.render(job)
        return await self.render(job)

    async def render(self, job: Job) -> Entry:
        if (key := job.key) not in self.running:
            # The PDF's parts go first, so that Typst can work while the last pages are rendered.
            await self.places.take(rank=job.to == "html")
            self.running[key] = asyncio.create_task(self._render(job))
            self.running[key].add_done_callback(leave_to_callers)
        task = self.running[key]
        self.callers[key] += 1
        try:
            return await asyncio.shield(task)
        finally:
            self.callers[key] -= 1
            task.get_loop().call_later(GRACE_SECONDS, lambda: self.callers[key] or task.cancel())

    async def _render(self, job: Job) -> Entry:
        # One that has a stage for this format is the quickest.
        self.idle.sort(key=lambda resident: job.to in resident.stages)
        resident = self.idle.pop() if self.idle else Resident()
        try:
            report(job.task)
            await resident.start(job.profiles)
            stage, theme = resident.stage_for(job, self.cache), self._theme(job)
            if theme and job.to == "html" and not stage.scratch.exists():
                self.themes.copy_out(theme.files, stage.scratch)
            entry = await resident.render(job, stage)
            if job.to == "html" and not theme:
                self.themes.store(*_theme_place(job), Entry(None, stage.theme(self.themes)))
                self.themes.sweep()
            return self.store(job, entry) if len(job.names) <= 1 else entry
        except BaseException as error:
            # Only a Quarto that got to the end of its job is fit for another.
            if not (isinstance(error, QuartoError) and error.finished):
                await resident.stop()
            raise
        finally:
            self.running.pop(job.key, None)
            self.idle.append(resident)
            self.places.give_back()

    def _theme(self, job: Job) -> Entry | None:
        return self.themes.fetch(*_theme_place(job))

    async def close(self) -> None:
        for task in self.running.values():
            task.cancel()
        await asyncio.gather(*self.running.values(), return_exceptions=True)
        for resident in self.idle:
            await resident.stop()
            shutil.rmtree(resident.home, ignore_errors=True)


def _theme_place(job: Job) -> tuple[str, str]:
    """One of 16 slots, and a key that need not be exact, for Quarto checks what it finds."""
    key = digest({n: f for n, f in job.base.items() if n.endswith((".scss", "_brand.yml"))})
    return key[0], key
