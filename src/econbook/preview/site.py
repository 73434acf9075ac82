"""What the preview has at each address: always what a build of the files as they are would give."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import watchfiles

from econbook.cache import Tree, digest
from econbook.errors import BookError, report
from econbook.pipeline import Build
from econbook.session import Session
from econbook.source.project import page_of
from econbook.source.snapshot import PACKAGES

# How often inputs outside the watched folders are looked at, and how long a poll is held.
TICK_SECONDS = 1


@dataclass
class Answer:
    # The file at the address or, if there is an error, the last that built.
    file: Path | None = None
    error: str | None = None
    # Faults in other chapters, which left the page's references without their numbers.
    notices: list[str] = field(default_factory=list)
    # Changes whenever the page, or anything that it shows, does.
    digest: str = ""


class LiveSite:
    def __init__(self, root: Path) -> None:
        self.session = Session(root, forgiving=True)
        # Each page's files when it last built, the newest last.
        self.last_good: dict[str, Tree] = {}
        self._reported: str | None = None
        self._moved, self._quiet = asyncio.Event(), asyncio.Event()
        self._quiet.set()
        self._requests = 0

    async def get(self, address: str, referrer: str = "") -> Answer:
        """`referrer` is the address of the page that asks, if one does."""
        if files := self._just_served(address, referrer):
            return self._answer(files, address)
        self._requests += 1
        self._quiet.clear()
        try:
            return await self.session.make(lambda build: self._find(build, address))
        except (BookError, OSError) as error:
            message = str(error).replace(f"{self.session.root}{os.sep}", "")
            if message != self._reported:
                report(f"error: {message}")
            self._reported = message
            return self._answer(self.last_good.get(address, {}), address, message)
        finally:
            self._requests -= 1
            if not self._requests:
                self._quiet.set()

    def _just_served(self, address: str, referrer: str) -> Tree | None:
        """A page gets the figures and scripts built with it, and reloads if they change."""
        if address.endswith(".html"):
            return None
        # A font is asked for by a style sheet, not by the page.
        others = reversed(self.last_good.values()) if referrer.startswith("site_libs/") else []
        trees = [self.last_good.get(referrer, {}), *others]
        return next((files for files in trees if address in files), None)

    def _answer(self, files: Tree, address: str, error: str | None = None) -> Answer:
        file = self.session.tools.cache.path(files[address]) if address in files else None
        if file and file.exists():
            return Answer(file, error, digest=digest(files))
        return Answer(error=error)

    async def _find(self, build: Build, address: str) -> Answer:
        names = build.linker.names
        if address in names:
            files = await build.page(names[address])
            self.last_good.pop(address, None)
            self.last_good[address] = files
            answer = self._answer(files, address)
            answer.notices = build.linker.notices.get(names[address], [])
            return answer
        if address in await build.resources():
            return self._answer(await build.resources(), address)

        path = PurePosixPath(address)
        for name in (name for name in build.project.pages if _is_named_after(name, path)):
            files = await (build.notebook(name) if path.suffix == ".ipynb" else build.page(name))
            if address in files:
                return self._answer(files, address)
        if address.startswith("site_libs/") or (build.project.root / address).is_file():
            for name in build.project.pages:
                with suppress(BookError):
                    if address in (files := await build.page(name)):
                        return self._answer(files, address)
        return Answer()

    @property
    def version(self) -> str:
        return f"{os.getpid()}-{self.session.version}"

    async def next_version(self, known: str) -> str:
        """The current build's version, once it differs from `known` or a tick has passed."""
        await self.session.refresh()
        if known == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._moved.wait(), TICK_SECONDS)
        return self.version

    async def follow(self) -> None:
        """Notice each edit as it is saved, and make the other pages while nobody asks for one."""
        ahead, version = asyncio.create_task(self._work_ahead()), self.version
        try:
            while True:
                folders = self._folders()
                async for _ in watchfiles.awatch(
                    *folders,
                    watch_filter=None,
                    recursive=False,
                    debounce=100,
                    step=15,
                    rust_timeout=TICK_SECONDS * 1000,
                    yield_on_timeout=True,
                ):
                    await self.session.refresh()
                    if version != self.version:
                        self._moved.set()
                        self._moved, version = asyncio.Event(), self.version
                        ahead.cancel()
                        ahead = asyncio.create_task(self._work_ahead())
                    if not self._folders() <= folders:
                        break
        finally:
            ahead.cancel()

    def _folders(self) -> set[Path]:
        """Those that the build has read from. No other is watched, however many there are."""
        root, snapshot = self.session.root, self.session.snapshot
        names = [name for name, state in (snapshot.reading | snapshot.seen).items() if state]
        parents = {(root / name).parent for name in names if "\0" not in name}
        return {root, *(path for path in parents if path.is_relative_to(root) and path.is_dir())}

    async def _work_ahead(self) -> None:
        async def pages(build: Build) -> None:
            await build.tools.renderer.warm_up(build.project.profiles)
            await build.tools.workers.warm_up(build.project.snapshot.look(PACKAGES))
            for name in build.project.pages:
                await self._quiet.wait()
                with suppress(BookError):
                    self.last_good.setdefault(page_of(name), await build.page(name))

        await asyncio.sleep(TICK_SECONDS / 2)
        with suppress(BookError, OSError):
            await self.session.make(pages)


def _is_named_after(document: str, path: PurePosixPath) -> bool:
    """As a document's notebook and the folder of its figures are."""
    stem = PurePosixPath(document).stem
    return f"{stem}_files" in path.parts or path.name == f"{stem}.ipynb"
