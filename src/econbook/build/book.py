"""The whole build: execute, render both formats, check, and only then replace `_book`."""

import os
import shutil
import time
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from econbook.build import cache
from econbook.build.execute import Executor, worker_count
from econbook.build.links import check_links
from econbook.build.lint import check_sources
from econbook.build.notebooks import write_notebooks
from econbook.build.processes import kill_tree
from econbook.build.project import Project
from econbook.build.quarto import quarto_command
from econbook.build.render import render
from econbook.build.source import Document, read_book
from econbook.build.stage import Stage
from econbook.build.styles import trim_styles
from econbook.errors import report


def build(root: Path) -> None:
    work = Project(root).work
    work.mkdir(exist_ok=True)
    lock = FileLock(work / "build.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        report("waiting for another build of this book")
        lock.acquire()
    try:
        _build(Project(root))
    finally:
        lock.release()


def _build(project: Project, *, may_repeat: bool = True) -> None:
    start = time.perf_counter()
    sources = _hash_sources(project)
    documents = read_book(project)
    check_sources(project, documents)
    stamp = project.work / "built"
    if stamp.is_file() and stamp.read_bytes() == _seal(project, sources):
        executor = Executor(project, documents)
        for document in documents:
            executor.results(document)  # repeats the chapters' warnings
        report(f"{project.output.name} is up to date")
        return

    quarto_command()
    site = _render_formats(project, documents)
    steady = _hash_sources(project) == sources
    # Only once, because a chapter that writes a file may change the book on every run.
    if not steady and may_repeat:
        report("a file changed during the build; building again")
        return _build(Project(project.root), may_repeat=False)
    check_links(site, documents)
    _publish(site, project)
    if steady:
        stamp.write_bytes(_seal(project, sources))
    # With this index, Quarto can later render one chapter alone and resolve its references.
    index = Path(".quarto", "xref")
    shutil.rmtree(project.root / index, ignore_errors=True)
    shutil.copytree(site.parent / index, project.root / index)
    report(f"wrote {project.output} in {time.perf_counter() - start:.1f} s")


def _render_formats(project: Project, documents: list[Document]) -> Path:
    executor = Executor(project, documents)
    site, pdf = Stage(project.work / "html"), Stage(project.work / "pdf")

    def make_site() -> None:
        site.sync(project)
        render(site, "html", documents, results)
        write_notebooks(project, documents, site.output)
        trim_styles(site.output)

    def make_pdf() -> None:
        pdf.sync(project)
        render(pdf, "typst", documents, results)
        report("typeset the PDF")

    workers, passes = ThreadPoolExecutor(worker_count()), ThreadPoolExecutor(2)
    results = [workers.submit(executor.results, document) for document in documents]
    jobs: list[Future[Any]] = [*results, passes.submit(make_site), passes.submit(make_pdf)]
    try:
        done, _ = wait(jobs, return_when=FIRST_EXCEPTION)
        # A chapter's failure stops Quarto too, so chapters come first: theirs is the cause.
        for job in jobs:
            if job in done:
                job.result()
    finally:
        workers.shutdown(wait=False, cancel_futures=True)
        # A job that has yet to notice may start one more process.
        while wait([job for job in jobs if not job.cancelled()], timeout=0.05).not_done:
            kill_tree(os.getpid(), spare_root=True)
        kill_tree(os.getpid(), spare_root=True)
    for path in pdf.output.glob("*.pdf"):
        path.replace(site.output / path.name)
    return site.output


def _publish(site: Path, project: Project) -> None:
    previous = project.work / "previous"
    shutil.rmtree(previous, ignore_errors=True)
    try:
        if project.output.exists():
            project.output.rename(previous)
        site.rename(project.output)
    finally:
        if previous.exists() and not project.output.exists():
            previous.rename(project.output)
    shutil.rmtree(previous, ignore_errors=True)


def _hash_sources(project: Project) -> str:
    return cache.digest(cache.hash_environment(), cache.hash_files(project.root, project.files()))


def _seal(project: Project, sources: str) -> bytes:
    """Ties the sources to the exact output they gave."""
    files = sorted(str(path) for path in project.output.rglob("*") if path.is_file())
    return cache.digest(sources, cache.hash_files(project.output, files)).encode()
