"""Measures the build against stock Quarto, on copies of the book. docs/benchmark.md explains."""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from bench import builds, previews, scale, weight
from econbook.copies.new import new_book

CASES = {
    "cold": builds.cold,
    "chapter": builds.chapter,
    "preview": previews.edits,
    "weight": weight.first_visit,
    "scale": scale.tenfold,
}
USUAL = ["cold", "chapter", "preview", "weight"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}")
    parser.add_argument("--chapters", type=int, default=0, help="lengthen the book to so many")
    arguments = parser.parse_args()
    cases = arguments.cases or USUAL
    if unknown := set(cases) - set(CASES):
        parser.error(f"no such case: {', '.join(unknown)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book")
        new_book(book)
        if arguments.chapters:
            scale.lengthen(book, arguments.chapters)
        # As in a clone, the environment lies inside the book, where Quarto may trip over it.
        shutil.copytree(sys.prefix, book / ".venv", symlinks=True)
        for name in cases:
            for row in CASES[name](book):
                print(f"{row.name:<34} {row.text}{'' if row.met else '  MISSED'}", flush=True)
                missed |= not row.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
