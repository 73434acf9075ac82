"""Each chapter's results, the same as if the chapters had run one after another.

They run side by side all the same. A stored or early run is accepted once the chapters before it
are done, if all that it read is still as it was; otherwise the chapter runs again, in its turn.
"""

import asyncio
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from econbook.cache import Cache, Entry, digest
from econbook.errors import BookError, report
from econbook.execute.run import Run, Runner
from econbook.execute.worker import Workers
from econbook.source.book import Book
from econbook.source.checks.cells import missing_alt_text
from econbook.source.checks.structure import self_check_faults
from econbook.source.document import Step
from econbook.source.snapshot import PACKAGES
from econbook.tasks import Tasks

FORMATS = ("html", "typst")


@dataclass
class Results:
    steps: list[Step]
    outputs: list[list[dict[str, Any]]]

    def for_engine(self) -> list[dict[str, Any]]:
        return [
            {
                "code": s.code,
                "inline": s.inline,
                "runs": s.runs,
                "mayFail": s.may_fail,
                "outputs": o,
            }
            for s, o in zip(self.steps, self.outputs, strict=True)
        ]

    @cached_property
    def printed(self) -> str:
        """The output that Pandoc will read as a part of the text."""
        found = []
        for step, outputs in zip(self.steps, self.outputs, strict=True):
            for output in outputs:
                data = output.get("data", {})
                found += ["".join(data.get(mime, "")) for mime in ("text/markdown", "text/html")]
                if step.options.get("output") == "asis":
                    found += ["".join(output.get("text", "")), "".join(data.get("text/plain", ""))]
        return "\n".join(filter(None, found))

    @property
    def shape(self) -> str:
        """A digest of what in the outputs can set a number: their kinds, headings and labels."""
        kinds = [[sorted(output.get("data", {})) for output in step] for step in self.outputs]
        marked = [line for line in self.printed.split("\n") if "#" in line or "id=" in line]
        return digest(kinds, marked)


class Executor:
    def __init__(
        self,
        book: Book,
        tasks: Tasks,
        cache: Cache,
        workers: Workers,
        failures: dict[str, Entry],
        *,
        patient: bool,
    ) -> None:
        self.book, self.tasks, self.cache, self.workers = book, tasks, cache, workers
        # Failed runs are not stored, but the preview does not repeat them at each save.
        self.failures = failures
        # Whether a chapter waits for those before it however long they take.
        self.patient = patient
        # A chapter has a second runner only if its cells' options differ between the formats.
        self.runners: dict[tuple[str, str], Runner] = {}
        for name, document in book.documents.items():
            html, typst = (document.steps_for(to) for to in FORMATS)
            runner = self.runners[name, "html"] = Runner(book.project, workers, name, html)
            same = _key(html) == _key(typst)
            self.runners[name, "typst"] = (
                runner if same else Runner(book.project, workers, name, typst)
            )
        self.order = list(dict.fromkeys(self.runners.values()))

    async def results(self, name: str, to: str) -> Results:
        runner = self.runners[name, to]
        run = await asyncio.shield(self._accepted(runner))
        if run.error:
            step = runner.steps[min(len(run.results), len(runner.steps) - 1)]
            raise BookError(f"{step.where(run.error[0])}: {run.error[1]}")
        results = Results(
            self.book.documents[name].steps_for(to), [r["outputs"] for r in run.results]
        )
        if faults := self._faults(name, results):
            raise BookError("\n".join(faults))
        return results

    async def is_slow(self, name: str) -> bool:
        """Wait for a chapter, unless one of its steps is slow and the executor is not patient."""
        return await self._is_slow(self.runners[name, "html"])

    async def _is_slow(self, runner: Runner) -> bool:
        accepted = self._accepted(runner)
        events: list[asyncio.Future[Any]] = [accepted] if self.patient else [accepted, runner.slow]
        await asyncio.wait(events, return_when=asyncio.FIRST_COMPLETED)
        if not accepted.done():
            accepted.add_done_callback(lambda _: self.book.project.snapshot.expire())
        return not accepted.done()

    def _accepted(self, runner: Runner) -> asyncio.Future[Run]:
        # Earlier chapters start first.
        for other in self.order[: self.order.index(runner) + 1]:
            task = self.tasks.start(self._accept, other)
        return task

    async def _accept(self, runner: Runner) -> Run:
        project, document = self.book.project, self.book.documents[runner.name]
        if document.faults or not any(step.runs for step in runner.steps):
            return Run([{"outputs": [], "warnings": []} for _ in runner.steps])
        slot = f"results {runner.name} {runner is self.runners[runner.name, 'html']}"
        key = digest(project.snapshot.look(PACKAGES), _key(runner.steps))
        attempt = digest(key, document.lines, project.cell_timeout)
        failed = self.failures.get(attempt)
        entries = [self.cache.fetch(slot, key), failed]
        known = [Run(**entry.value) for entry in entries if entry]

        earlier = [
            self.tasks.start(self._accept, r) for r in self.order[: self.order.index(runner)]
        ]
        early = None
        if not any(run.may_write or run.holds(project.root) for run in known):
            await asyncio.sleep(0)  # lets the earlier chapters with stored results finish
            early = None if all(task.done() for task in earlier) else await runner.ahead_of_turn()
        for other in self.order[: self.order.index(runner)]:
            await self._is_slow(other)
        held = (run for run in [early, *known] if run and run.holds(project.root))
        run = next(held, None) or await runner.in_turn()

        if run.error:
            self.failures[attempt] = Entry(vars(run), {})
        elif run not in known:
            self.cache.store(slot, key, Entry(vars(run), {}))
        for name, state in run.read.items():
            project.snapshot.note(name, state)
        for name, state in run.written.items():
            project.snapshot.note_made(name, state)
        for step, result in zip(runner.steps, run.results, strict=False):
            for warning in result["warnings"]:
                report(f"{step.where()}: warning: {warning.strip()}")
        return run

    def _faults(self, name: str, results: Results) -> list[str]:
        faults: list[str] = []
        values = {}
        for step, outputs in zip(results.steps, results.outputs, strict=True):
            data = {
                mime: value for output in outputs for mime, value in output.get("data", {}).items()
            }
            if step.inline:
                values[step.where()] = "".join(data.values())
            elif any(mime.startswith("image/") for mime in data):
                faults += missing_alt_text(step)
        return [*faults, *self_check_faults(self.book.prose[name], values)]


def _key(steps: list[Step]) -> str:
    return digest([(step.code, step.inline, step.runs, step.may_fail) for step in steps])
