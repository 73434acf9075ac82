"""One run of a chapter: what it showed, and what it read and wrote on the way."""

import asyncio
import time
from contextlib import aclosing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from econbook.errors import report
from econbook.execute.worker import Workers
from econbook.source.document import Step
from econbook.source.project import Project
from econbook.source.snapshot import EVERY_FILE, LISTING, PACKAGES, state_of

# A step that takes longer than this no longer holds up the preview of other chapters.
SLOW_SECONDS = 8


@dataclass
class Run:
    # Each step's `outputs`, as Jupyter has them, and its `warnings`.
    results: list[dict[str, Any]] = field(default_factory=list)
    # The state of each input when it was read, and of each file written when the run ended.
    read: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    # The line of the step that failed, and the cause.
    error: tuple[int, str] | None = None

    @property
    def may_write(self) -> bool:
        return bool(self.written) or EVERY_FILE in self.read

    def holds(self, root: Path) -> bool:
        """Whether running the chapter now would do the same."""
        return all(state_of(root, n) == state for n, state in (self.read | self.written).items())


class Runner:
    """Runs the steps of one chapter."""

    def __init__(self, project: Project, workers: Workers, name: str, steps: list[Step]) -> None:
        self.project, self.workers, self.name, self.steps = project, workers, name, steps
        self.slow: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def ahead_of_turn(self) -> Run | None:
        """A run beside earlier chapters. It is given up before it can change a file."""
        return await self._run(may_write=False)

    async def in_turn(self) -> Run:
        # A chapter that changes a folder it has read runs once more, to see it as it left it.
        for _ in range(2):
            run = await self._run(may_write=True)
            assert run
            folders = [name for name in run.read if name.startswith((LISTING, EVERY_FILE))]
            left = {name: state_of(self.project.root, name) for name in folders}
            if not run.may_write or left.items() <= run.read.items():
                break
            run.read |= left
        assert run
        return run

    async def _run(self, *, may_write: bool) -> Run | None:
        root, snapshot, run = self.project.root, self.project.snapshot, Run()
        messages = self.workers.run(
            root,
            self.steps,
            snapshot.look(PACKAGES),
            self.project.pages.index(self.name),
            may_write=may_write,
        )
        written, start = set(), time.perf_counter()
        async with aclosing(messages):
            async for message in messages:
                match message:
                    case ("ready",):
                        start = time.perf_counter()
                    case ("reads", name, state):
                        run.read[name] = state
                        if _is_file_of_the_book(name) and name not in written:
                            snapshot.reading[name] = state
                    case ("writes", name) if name != EVERY_FILE:
                        written.add(name)
                        if _is_file_of_the_book(name):
                            snapshot.writing.add(name)
                    case ("result", result):
                        run.results.append(result)
                    case ("waiting", seconds):
                        run.error = self._patience(seconds)
                    case ("error", line, cause):
                        run.error = (line, cause)
                    case ("out of turn",):
                        return None
                    case ("done",):
                        report(f"executed {self.name} in {time.perf_counter() - start:.1f} s")
                        break
                if run.error:
                    break
        for name in run.read:
            snapshot.reading.pop(name, None)
        run.written = {name: state_of(root, name) for name in filter(_is_file_of_the_book, written)}
        run.read = {name: state for name, state in run.read.items() if name not in written}
        # A temporary file that a library made, and has removed since, is no input.
        outside = [name for name in run.read if Path(name.removeprefix(LISTING)).is_absolute()]
        for name in (name for name in outside if run.read[name] and not state_of(root, name)):
            del run.read[name]
        return run

    def _patience(self, seconds: float) -> tuple[int, str] | None:
        if seconds > SLOW_SECONDS and not self.slow.done():
            self.slow.set_result(None)
        limit = self.project.cell_timeout
        cause = f"still running after the time limit of {limit} s (cell-timeout in _quarto.yml)"
        return (1, cause) if seconds > limit else None


def _is_file_of_the_book(name: str) -> bool:
    return "\0" not in name and not Path(name).is_absolute()
