"""The cold build, and one chapter after a prose edit."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from bench.measure import CHAPTER, ECONBOOK, REPEATS, Row, edit, ratio, timed

MEMORY_LIMIT_GB = 2


def clean(book: Path) -> None:
    for name in ("_book", "_book-stock", ".econbook", ".quarto"):
        shutil.rmtree(book / name, ignore_errors=True)


def cold(book: Path) -> Iterator[Row]:
    # This run also loads the programs from disk, for both sides.
    peak = _peak_memory(book) / 1e9
    yield Row("Peak memory, cold build", f"{peak:.2f} GB", peak < MEMORY_LIMIT_GB)
    clean(book)
    stock = timed(book, "quarto", "render", "--profile", "stock")
    clean(book)
    plain = timed(book, "quarto", "render")
    yield ratio("Cold, through plain quarto render", plain, stock, floor=None)
    clean(book)
    yield ratio("Cold build, HTML and PDF", timed(book, "build"), stock, floor=5)
    yield Row("Build with nothing changed", f"{timed(book, 'build'):6.2f} s")
    edit(book, code=False)
    yield Row("Build after a prose edit", f"{timed(book, 'build'):6.2f} s")


def chapter(book: Path) -> Iterator[Row]:
    timed(book, "build")
    command = ["quarto", "render", CHAPTER, "--to", "html"]

    def edit_and_render(*options: str) -> float:
        edit(book, code=False)
        return timed(book, *command, *options)

    ours = median(edit_and_render() for _ in range(REPEATS))
    stock = median(edit_and_render("--profile", "stock") for _ in range(REPEATS))
    yield ratio("One chapter after a prose edit", ours, stock, floor=4)


def _peak_memory(book: Path) -> int:
    """The largest sum over the build's processes, counting memory that they share once."""
    clean(book)
    build = psutil.Popen([*ECONBOOK, "build"], cwd=book, stderr=subprocess.DEVNULL)
    peak = 0
    while build.poll() is None:
        with suppress(psutil.Error):
            uses = [p.memory_full_info() for p in [build, *build.children(recursive=True)]]
            peak = max(peak, sum(getattr(use, "pss", use.rss) for use in uses))
        time.sleep(0.1)
    return peak
