"""Gives each chapter a process of its own, and holds it to the time limit."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from econbook.build.cache import Result
from econbook.build.processes import give_way, kill_tree
from econbook.build.project import Project
from econbook.build.source import Document, Step
from econbook.errors import BookError

# Chapters run side by side, so each takes one core; the rest makes runs repeatable.
os.environ.update(OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0", MPLBACKEND="agg")

# macOS's system libraries are not safe to fork, and Windows cannot.
if sys.platform == "linux":
    CONTEXT = multiprocessing.get_context("forkserver")
    CONTEXT.set_forkserver_preload(["econbook.build.preload"])
else:
    CONTEXT = multiprocessing.get_context("spawn")


def warm_up() -> None:
    """Pay for the imports now, ahead of the first edit."""
    with suppress(EOFError, OSError):  # raised if the preview is stopped meanwhile
        CONTEXT.Process(target=int).start()


def run_in_process(project: Project, document: Document) -> list[Result]:
    ours, theirs = CONTEXT.Pipe(duplex=False)
    process = CONTEXT.Process(target=_work, args=(project.root, document.steps, theirs))
    process.start()
    theirs.close()
    results, where = [], document.name
    try:
        ours.recv()
        for step in document.steps:
            where = step.where()
            if not ours.poll(project.cell_timeout):
                raise BookError(
                    f"{where}: still running after the time limit of {project.cell_timeout} s "
                    "(cell-timeout in _quarto.yml)"
                )
            message = ours.recv()
            if isinstance(message, tuple):
                line, cause = message
                cause = cause.replace(f"{project.root}{os.sep}", "")
                raise BookError(f"{step.where(line)}: {cause}")
            results.append(message)
    except EOFError:
        raise BookError(f"{where}: Python stopped while running this code") from None
    finally:
        ours.close()
        if process.pid and process.is_alive():
            kill_tree(process.pid)
        process.join()
    return results


def _work(root: Path, steps: list[Step], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way(os.getpid())
    from econbook.build.kernel import run_chapter

    run_chapter(root, steps, parent)
