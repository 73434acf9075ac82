"""Keeps a staged site in step with the sources, rendering a page when it is asked for."""

import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from econbook.build import cache
from econbook.build.execute import Executor, worker_count
from econbook.build.lint import check_sources, labels, text_lines
from econbook.build.notebooks import write_notebooks
from econbook.build.project import Project, page_of
from econbook.build.render import render
from econbook.build.source import Document, read_book
from econbook.build.stage import Stage
from econbook.errors import BookError


def version(root: Path) -> str:
    """Changes whenever a source file is saved, or a package is installed."""
    paths = [root / "_quarto.yml", Path(sysconfig.get_path("purelib"))]
    with suppress(BookError):
        paths += [root / name for name in Project(root).files()]
    states = []
    for path in paths:
        with suppress(OSError):
            state = path.stat()
            states.append((str(path), state.st_size, state.st_mtime_ns, state.st_ctime_ns))
    return cache.digest(states)


class LiveSite:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.stage = root, Stage(folder)
        # Each document's two digests, as they were when it was last rendered.
        self.pages: dict[str, str] = {}
        self.outlines: dict[str, str] = {}

    def update(self, address: str) -> None:
        """Make the file at this address current. Search draws on every page."""
        before = version(self.root)
        project = Project(self.root)
        documents = read_book(project)
        executor = Executor(project, documents)
        pages, outlines = _digests(project, documents, executor.inputs)
        asked = [document for document in documents if _feeds(document, address)]
        # Cross-references take their numbers from the last render of the chapter they point to.
        renumbered = [d for d in documents if self.outlines.get(d.name) != outlines[d.name]]
        stale = renumbered + [
            d for d in asked if d not in renumbered and self.pages.get(d.name) != pages[d.name]
        ]
        whole = len(stale) > max(len(documents) // 2, 1)
        for batch in [documents] if whole else [[document] for document in stale]:
            check_sources(project, batch)
            for document in batch:
                self.pages.pop(document.name, None)
            self.stage.sync(project)
            self._render(executor, batch, None if whole else batch[0].name)
            steady = version(self.root) == before
            for document in batch:
                self.outlines[document.name] = outlines[document.name]
                if steady:
                    self.pages[document.name] = pages[document.name]
        if address.endswith(".ipynb"):
            write_notebooks(project, asked, self.stage.output)

    def _render(self, executor: Executor, batch: list[Document], only: str | None) -> None:
        with ThreadPoolExecutor(worker_count()) as workers:
            results = [workers.submit(executor.results, document) for document in batch]
            try:
                render(self.stage, "html", batch, results, only)
            finally:
                workers.shutdown(cancel_futures=True)
                for result in results:
                    if not result.cancelled():
                        result.result()


def _feeds(document: Document, address: str) -> bool:
    if address == "search.json":
        return True
    if address.endswith(".ipynb"):
        return Path(address).stem == Path(document.name).stem
    return page_of(document.name) == address


def _digests(
    project: Project, documents: list[Document], inputs: str
) -> tuple[dict[str, str], dict[str, str]]:
    """For each page, a digest of all that it depends on, and one of what sets its numbering."""
    outlines = {
        document.name: cache.digest(
            place if document.name in project.chapters else [place - len(project.chapters)],
            [line.text for line in text_lines(document) if line.text.startswith("#")],
            [label for label, _ in labels(document)],
        )
        for place, document in enumerate(documents)
    }
    styles = [name for name in project.files() if name.startswith("_extensions/")]
    shared = cache.digest(inputs, cache.hash_files(project.root, styles), outlines)
    return {d.name: cache.digest(shared, d.lines) for d in documents}, outlines
