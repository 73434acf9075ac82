"""How each stage's time grows when the book has ten times the chapters."""

import io
import re
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

import yaml

from bench.builds import clean
from bench.measure import Row
from econbook.build.execute import Executor, worker_count
from econbook.build.links import check_links
from econbook.build.lint import check_sources, labels
from econbook.build.notebooks import write_notebooks
from econbook.build.project import Project
from econbook.build.render import render
from econbook.build.source import read_book
from econbook.build.stage import Stage
from econbook.build.styles import trim_styles
from econbook.build.worker import warm_up

FACTOR = 10


def tenfold(book: Path) -> Iterator[Row]:
    clean(book)
    large = shutil.copytree(book, book.with_name("large"))
    _multiply(Project(large))
    warm_up()
    with redirect_stderr(io.StringIO()):
        before, after = _stages(Project(book)), _stages(Project(large))
    for name, seconds in before.items():
        growth = after[name] / seconds
        yield Row(name, f"{seconds:6.2f} s, then {after[name]:6.2f} s: {growth:.1f}x")


def _multiply(project: Project) -> None:
    """Add copies of the numbered chapters, each copy with labels of its own."""
    chapters = read_book(project)[1 : len(project.chapters)]
    names = "|".join(re.escape(label) for chapter in chapters for label, _ in labels(chapter))
    for copy in range(1, FACTOR):
        for chapter in chapters:
            name = chapter.name.replace(".qmd", f"-{copy}.qmd")
            text = "\n".join(line.text for line in chapter.lines)
            text = re.sub(rf"\b({names})(?![\w-])", rf"\1-{copy}", text)
            (project.root / name).write_text(text, encoding="utf-8")
            project.config["book"]["chapters"].append(name)
    (project.root / "_quarto.yml").write_text(yaml.safe_dump(project.config), encoding="utf-8")


def _stages(project: Project) -> dict[str, float]:
    """A cold build's stages, one after another, where the build itself overlaps them."""
    seconds = {}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[name] = time.perf_counter() - start

    with stage("Ours: read, check and copy"):
        documents = read_book(project)
        check_sources(project, documents)
        site, pdf = Stage(project.work / "html"), Stage(project.work / "pdf")
        site.sync(project)
        pdf.sync(project)
    with stage("Ours: execute"), ThreadPoolExecutor(worker_count()) as workers:
        executor = Executor(project, documents)
        results = [workers.submit(executor.results, document) for document in documents]
    with stage("Quarto: HTML"):
        render(site, "html", documents, results)
    with stage("Quarto: PDF"):
        render(pdf, "typst", documents, results)
    with stage("Ours: notebooks, styles, links"):
        write_notebooks(project, documents, site.output)
        trim_styles(site.output)
        check_links(site.output, documents)
    return seconds
