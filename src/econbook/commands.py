"""What `econbook build`, `check` and `clean` do."""

import asyncio
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock, Timeout

from econbook.cache import Tree
from econbook.errors import BookError, refuse, report
from econbook.execute.results import FORMATS
from econbook.outputs.publish import publish, unpublish
from econbook.outputs.site import SITEMAP
from econbook.pipeline import Build
from econbook.quarto.scripts import run_scripts
from econbook.quarto.tex import tex_faults
from econbook.session import WORK, Session
from econbook.source.book import Book
from econbook.source.checks import faults_in
from econbook.source.checks.brand import brand_faults
from econbook.source.checks.typed_numbers import typed_numbers
from econbook.source.glossary import glossary_faults
from econbook.source.project import Project, find_root


def build(root: Path, formats: tuple[str, ...] = FORMATS, part: str = ".") -> None:
    """Publish the book in these formats, or only the pages of the file or folder `part`."""
    start = time.perf_counter()

    async def outputs(build: Build) -> tuple[Project, list[str], Tree]:
        pages = build.project.pages
        names = [name for name in pages if Path(name).is_relative_to(part)]
        if not names:
            raise BookError(f"{part}: not a chapter of the book; list it in _quarto.yml")
        await build.check(pages if "typst" in formats else names)
        wanted = {
            "html": build.site if names == pages else lambda: build.pages(names),
            "typst": build.pdf,
        }
        if "typst" in formats:
            build.tasks.spawn(_free_memory_for_typst(build))
        made = await asyncio.gather(*(wanted[to]() for to in formats))
        return build.project, names, {name: file for files in made for name, file in files.items()}

    async def make_and_publish(session: Session) -> None:
        # Quarto loads while the book is read.
        await session.tools.renderer.warm_up(Project(session.root).profiles)
        project, names, files = await session.make(outputs)
        if names != project.pages:
            files.pop(SITEMAP, None)
        whole = names == project.pages and formats == FORMATS
        changed = publish(files, project.output, session.tools.cache, whole=whole)
        await run_scripts(project, "post-render", names)
        took = f"wrote {project.output} in {time.perf_counter() - start:.1f} s"
        report(took if changed else f"{project.output.name} is up to date")

    with _turn(root):
        Session(root).run(make_and_publish)


async def _free_memory_for_typst(build: Build) -> None:
    await asyncio.gather(
        *(build.results(name, to) for name in build.project.pages for to in FORMATS)
    )
    build.tools.workers.close()


def _turn(root: Path) -> FileLock:
    lock = FileLock(find_root(root) / WORK / "build.lock")
    try:
        with lock.acquire(timeout=0):
            pass
    except Timeout:
        report("waiting for another build of this book")
    return lock


def check(root: Path) -> None:
    book = Book(Project(root))
    with ThreadPoolExecutor() as pandocs:
        unconverted = pandocs.map(tex_faults, book.prose.values())
        faults = [*brand_faults(book.project), *_data_faults(book.project), *glossary_faults(book)]
        for (name, prose), tex in zip(book.prose.items(), unconverted, strict=True):
            found = faults_in(book, name, doubtful=True)
            # Maths that is not closed would be named again, as whatever it runs into.
            places = {fault.partition(": ")[0] for fault in found}
            found += [fault for fault in tex if fault.partition(": ")[0] not in places]
            faults += [*found, *typed_numbers(prose)]
    refuse(faults)
    print(f"no faults in {len(book.documents)} files")


def _data_faults(project: Project) -> Iterator[str]:
    from econbook.data import DICTIONARY, load_data, read_dictionary  # pandas is slow to import

    folder = project.root / "data"
    try:
        names = list(read_dictionary(folder)) if (folder / DICTIONARY).exists() else []
    except BookError as error:
        yield str(error)
        return
    # A file that is not there may be one that a chapter writes.
    for name in (name for name in names if (folder / f"{name}.csv").exists()):
        try:
            load_data(folder, name)
        except BookError as error:
            yield str(error)


def clean(root: Path) -> None:
    project = Project(root)
    with _turn(root):
        unpublish(project.output)
    for name in (WORK, ".quarto", "_book-stock"):
        shutil.rmtree(project.root / name, ignore_errors=True)
