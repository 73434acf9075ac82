"""What the benchmark's cases share."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ECONBOOK = [sys.executable, "-m", "econbook"]
CHAPTER = "chapters/06-ols-estimation.qmd"
PAGE = "chapters/06-ols-estimation.html"
REPEATS = 5


class Row(NamedTuple):
    name: str
    text: str
    met: bool = True


def ratio(name: str, ours: float, other: float, floor: float | None, against: str = "stock") -> Row:
    text = f"{ours:6.2f} s, {against} {other:6.2f} s: {other / ours:.1f}x"
    return Row(name, text + (f" (floor {floor}x)" if floor else ""), other / ours >= (floor or 0))


def run(book: Path, *arguments: str) -> str:
    done = subprocess.run([*ECONBOOK, *arguments], cwd=book, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"econbook {' '.join(arguments)} failed:\n{done.stderr}")
    return done.stderr


def timed(book: Path, *arguments: str) -> float:
    start = time.perf_counter()
    run(book, *arguments)
    return time.perf_counter() - start


def clean(book: Path) -> None:
    for name in ("_book", "_book-stock", ".econbook", ".quarto"):
        shutil.rmtree(book / name, ignore_errors=True)


def edit(book: Path, *, code: bool) -> str:
    """Add a sentence, or a cell that prints one, to the chapter. Returns the new word."""
    word = f"edit{time.time_ns()}"
    with (book / CHAPTER).open("a", encoding="utf-8") as file:
        file.write(f"\n```{{python}}\nprint('{word}'.upper())\n```\n" if code else f"\n{word}\n")
    return word.upper() if code else word
