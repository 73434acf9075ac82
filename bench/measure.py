"""What the benchmark's cases share."""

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


def ratio(name: str, ours: float, stock: float, floor: float | None) -> Row:
    text = f"{ours:6.2f} s, stock {stock:6.2f} s: {stock / ours:.1f}x"
    return Row(name, text + (f" (floor {floor}x)" if floor else ""), stock / ours >= (floor or 0))


def timed(book: Path, *arguments: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([*ECONBOOK, *arguments], cwd=book, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"econbook {' '.join(arguments)} failed:\n{done.stderr}")
    return time.perf_counter() - start


def edit(book: Path, *, code: bool) -> str:
    """Add a sentence, or a cell that prints one, to the chapter. Returns the new word."""
    word = f"edit{time.time_ns()}"
    with (book / CHAPTER).open("a", encoding="utf-8") as file:
        file.write(f"\n```{{python}}\nprint('{word}'.upper())\n```\n" if code else f"\n{word}\n")
    return word.upper() if code else word
