"""One Quarto pass over a stage, fed each chapter's results as they become ready."""

import re
import subprocess
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from typing import IO

from econbook.build.diagnose import diagnose
from econbook.build.processes import give_way
from econbook.build.quarto import quarto_command
from econbook.build.source import Document
from econbook.build.stage import Stage
from econbook.errors import BookError, report

PROGRESS = re.compile(r"\[\s*\d+/\d+\] .*")
COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")


def render(
    stage: Stage,
    to: str,
    documents: list[Document],
    results: Iterable[Future[str]],
    only: str | None = None,
) -> None:
    """Render the book, or `only` one file of it. Any warning from Quarto is an error."""
    program, env = quarto_command()
    env.pop("QUARTO_PROFILE", None)
    with subprocess.Popen(
        [program, "render", *([f"./{only}"] if only else []), "--to", to],
        cwd=stage.folder,
        env=env | {"ECONBOOK_RESULTS": "stdin", "NO_COLOR": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as quarto:
        if to != "html":
            give_way(quarto.pid)
        feeder = threading.Thread(target=_feed, args=(quarto.stdin, results), daemon=True)
        feeder.start()
        log = []
        for line in quarto.stdout or []:
            log.append(COLOUR.sub("", line))
            if to == "html" and (progress := PROGRESS.search(log[-1])):
                report(f"rendering {progress[0]}")
    if fault := diagnose("".join(log), documents, failed=quarto.returncode != 0):
        raise BookError(fault.replace(f"{stage.folder}/", ""))


def _feed(pipe: IO[str], results: Iterable[Future[str]]) -> None:
    """Closing the pipe early stops Quarto; whoever waits on the results reports the cause."""
    with suppress(Exception), pipe:
        for result in results:
            pipe.write(result.result())
            pipe.flush()
