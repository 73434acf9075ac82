"""How each stage's time grows when the book has ten times the chapters."""

import asyncio
import io
import re
import shutil
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import redirect_stderr
from pathlib import Path

import yaml

from bench.measure import Row, clean, edit, timed
from econbook.outputs.publish import publish
from econbook.pipeline import Build
from econbook.session import Session
from econbook.source.book import Book
from econbook.source.project import Project

FACTOR = 10


def tenfold(book: Path) -> Iterator[Row]:
    clean(book)
    large = shutil.copytree(book, book.with_name("large"), ignore=shutil.ignore_patterns(".venv"))
    lengthen(large, FACTOR * len(Project(large).chapters[1:]))
    with redirect_stderr(io.StringIO()):
        before, after = (asyncio.run(_stages(root)) for root in (book, large))
    for root, seconds in ((book, before), (large, after)):
        seconds["Build with nothing changed"] = timed(root, "build")
        edit(root, code=False)
        seconds["Build after a prose edit"] = timed(root, "build")
    for name, short in before.items():
        yield Row(name, f"{short:6.2f} s, then {after[name]:6.2f} s: {after[name] / short:.1f}x")


def lengthen(root: Path, count: int) -> None:
    """Add copies of the numbered chapters, with labels of their own, until there are `count`."""
    book = Book(Project(root))
    names, config = book.project.chapters[1:], book.project.config
    for extra in range(count - len(names)):
        copy, name = extra // len(names) + 1, names[extra % len(names)]
        labels = "|".join(re.escape(label.name) for label in book.prose[name].labels)
        text = "\n".join(line.text for line in book.documents[name].lines)
        text = re.sub(rf"\b({labels})(?![\w-])", rf"\1-copy{copy}", text)
        name = name.replace(".qmd", f"-{copy}.qmd")
        (root / name).write_text(text, encoding="utf-8")
        config["book"]["chapters"].append(name)
    (root / "_quarto.yml").write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")


async def _stages(root: Path) -> dict[str, float]:
    """A cold build's stages, one after another, where the build itself overlaps them."""
    session, seconds = Session(root), {}

    async def finish(build: Build) -> None:
        files = await build.site() | await build.pdf()
        publish(files, build.project.output, build.cache, whole=True)

    stages: dict[str, Callable[[Build], Awaitable[object]]] = {
        "Read and check": lambda build: build.check(build.project.pages),
        "Execute": lambda build: build.results(build.project.pages[-1], "html"),
        "Quarto: pages": lambda build: asyncio.gather(*map(build.rendered, build.project.pages)),
        "Quarto and Typst: PDF": Build.pdf,
        "Link, finish and publish": finish,
    }
    try:
        for name, stage in stages.items():
            start = time.perf_counter()
            await session.make(stage)
            seconds[name] = time.perf_counter() - start
    finally:
        await session.close()
    return seconds
