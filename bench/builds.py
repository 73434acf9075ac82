"""The cold build, and builds after an edit."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from bench.measure import CHAPTER, ECONBOOK, REPEATS, Row, clean, edit, ratio, run, timed
from econbook.quarto.renderer import THEMES

MEMORY_LIMIT_GB = 2


def cold(book: Path) -> Iterator[Row]:
    # This run also loads the programs from disk, for both sides.
    yield peak_memory(book)
    shutil.rmtree(THEMES, ignore_errors=True)
    first = _cold(book, "build")
    # The machine's speed drifts, so ours is timed on both sides of stock's long run.
    before = _cold(book, "build")
    stock = _cold(book, "quarto", "render", "--profile", "stock")
    ours = (before + _cold(book, "build")) / 2
    yield ratio("Cold build, HTML and PDF", ours, stock, floor=6)
    yield ratio("The first on a computer", first, stock, floor=None)

    def edit_and_build() -> float:
        edit(book, code=False)
        return timed(book, "build")

    rebuild = median(edit_and_build() for _ in range(REPEATS))
    yield ratio("Build after a prose edit", rebuild, ours, floor=2, against="cold")
    for name in ("docs/authoring.md", "tests/test_new.py"):
        (book / name).parent.mkdir(exist_ok=True)
        with (book / name).open("a", encoding="utf-8") as file:
            file.write("# An edit.\n")
    start, work = time.perf_counter(), run(book, "build").splitlines()[:-1]
    text = f"{time.perf_counter() - start:6.2f} s, {len(work)} things executed or rendered"
    yield Row("Build after editing docs, tests", text, not work)


def _cold(book: Path, *command: str) -> float:
    clean(book)
    return timed(book, *command)


def chapter(book: Path) -> Iterator[Row]:
    run(book, "build")
    command = ["quarto", "render", CHAPTER, "--to", "html"]

    def edit_and_render(*options: str) -> float:
        edit(book, code=False)
        return timed(book, *command, *options)

    pairs = [(edit_and_render(), edit_and_render("--profile", "stock")) for _ in range(REPEATS)]
    ours, stock = map(median, zip(*pairs, strict=True))
    yield ratio("One chapter after a prose edit", ours, stock, floor=4)


def peak_memory(book: Path) -> Row:
    """The largest sum over a cold build's processes, counting memory that they share once."""
    clean(book)
    build = psutil.Popen([*ECONBOOK, "build"], cwd=book, stderr=subprocess.DEVNULL)
    peak = 0.0
    while build.poll() is None:
        with suppress(psutil.Error):
            uses = [p.memory_full_info() for p in [build, *build.children(recursive=True)]]
            peak = max(peak, sum(getattr(use, "pss", use.rss) for use in uses) / 1e9)
        time.sleep(0.1)
    text = f"{peak:6.2f} GB (limit {MEMORY_LIMIT_GB})"
    return Row("Peak memory, cold build", text, peak < MEMORY_LIMIT_GB and build.returncode == 0)
