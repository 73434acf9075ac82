"""A Quarto process that stays loaded, and renders one job after another."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from econbook.cache import Cache, Entry, Tree, digest
from econbook.processes import kill_tree
from econbook.quarto.install import installation
from econbook.quarto.log import QuartoError, complains
from econbook.quarto.stage import Stage

DRIVER = Path(__file__).with_name("resident.js")
COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
MESSAGE = "\x1e"
# Quarto grows a little with each job, so after so many it is started afresh.
MOST_JOBS = 150


@dataclass
class Job:
    """All that one render may read."""

    # The documents whose text it holds, and what the author is told.
    names: list[str]
    task: str
    to: str
    # Jobs with the same `base` share a stage.
    base: Tree
    own: Tree
    # The results of each document's cells.
    steps: dict[str, list[dict[str, Any]]]
    profiles: list[str]
    # Environment variables and the like, where the text asks for them.
    surroundings: list[object]
    harvest: Callable[[Stage], Entry]
    # Changes what Pandoc wrote, before Quarto goes on.
    after_pandoc: Callable[[Stage], None] = lambda _: None
    input: str = "."

    @property
    def slot(self) -> str:
        return f"{self.to} {self.names} {self.profiles}"

    @cached_property
    def key(self) -> str:
        return digest(self.slot, self.base, self.own, self.steps, self.surroundings)


class Resident:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="econbook-")).resolve()
        self.process: asyncio.subprocess.Process | None = None
        self.stages: dict[str, Stage] = {}
        self.profiles: list[str] = []
        self.jobs = 0

    async def start(self, profiles: list[str]) -> asyncio.subprocess.Process:
        worn = self.jobs >= MOST_JOBS or profiles != self.profiles
        if self.process and (worn or self.process.returncode is not None):
            await self.stop()
        if not self.process:
            self.jobs, self.profiles = 0, profiles
            shutil.copy(DRIVER, self.home)
            quarto = await asyncio.to_thread(installation)
            variables = {"QUARTO_DENO_EXTRA_OPTIONS": DRIVER.name, "NO_COLOR": "1"}
            variables |= {"QUARTO_PROFILE": ",".join(profiles), "TMPDIR": str(self.home)}
            self.process = await asyncio.create_subprocess_exec(
                *(quarto.program, "resident"),
                cwd=self.home,
                env=quarto.environment() | variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                limit=2**26,
            )
        return self.process

    def stage_for(self, job: Job, cache: Cache) -> Stage:
        """Quarto remembers things by their paths, so new settings get a new folder."""
        stage = self.stages.get(job.to)
        if not stage or stage.base != job.base:
            if stage:
                shutil.rmtree(stage.folder, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(prefix="stage-", dir=self.home))
            stage = self.stages[job.to] = Stage(folder, cache, job.base)
        return stage

    async def render(self, job: Job, stage: Stage) -> Entry:
        process = await self.start(job.profiles)
        assert process.stdin and process.stdout
        self.jobs += 1
        stage.lay_out(job.own)
        steps = self.home / "steps.json"
        steps.write_text(json.dumps(job.steps), encoding="ascii")
        # Quarto takes the name of its input for a glob.
        name = re.sub(r"[*?[{]", r"[\g<0>]", job.input)
        request = {
            "folder": str(stage.folder),
            "input": f"./{name}",
            "to": job.to,
            "steps": str(steps),
        }
        process.stdin.write(json.dumps(request).encode() + b"\n")
        log, message = "", {"failed": True}
        async for raw in process.stdout:
            line = COLOUR.sub("", raw.decode(errors="replace"))
            if not line.startswith(MESSAGE):
                log += line.removeprefix("INFO ")
            elif "failed" in (message := json.loads(line.removeprefix(MESSAGE))):
                break
            else:
                job.after_pandoc(stage)
                process.stdin.write(b"{}\n")
        failed = message.get("failed", True)
        if failed or complains(log):
            raise QuartoError(log.replace(f"{stage.folder}{os.sep}", ""), finished=not failed)
        return job.harvest(stage)

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            if process.returncode is None:
                kill_tree(process.pid)
            await process.communicate(b"")
        # A render that was cut short leaves the stage in no known state.
        for stage in self.stages.values():
            stage.base = {}
