"""The whole build: execute, render both formats, check, and only then replace `_book`."""

import os
import shutil
import time
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from econbook.build import cache
from econbook.build.execute import Executor, report, worker_count
from econbook.build.links import check_links
from econbook.build.lint import check_sources
from econbook.build.notebooks import write_notebooks
from econbook.build.processes import kill_tree
from econbook.build.project import Project
from econbook.build.quarto import quarto_command
from econbook.build.render import render
from econbook.build.source import Document, read_book
from econbook.build.stage import Stage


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


def _build(project: Project) -> None:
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
    check_links(site, documents)
    _publish(site, project)
    if _hash_sources(project) == sources:
        stamp.write_bytes(_seal(project, sources))
    report(f"wrote {project.output} in {time.perf_counter() - start:.1f} s")


def _render_formats(project: Project, documents: list[Document]) -> Path:
    executor = Executor(project, documents)
    site, pdf = Stage(project.work / "html"), Stage(project.work / "pdf")

    def make_site() -> None:
        site.sync(project)
        render(site, "html", documents, results)
        write_notebooks(project, documents, site.output)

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
        while not all(job.done() for job in jobs):
            kill_tree(os.getpid(), spare_root=True)
            time.sleep(0.05)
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
