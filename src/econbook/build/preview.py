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
        self.config: object = None
        # For each page as last rendered: a digest of all it depends on, and one of its outline.
        self.rendered: dict[str, tuple[str, str]] = {}

    def update(self, address: str) -> None:
        """Make the file at this address current. Search and notebooks draw on every page."""
        before = version(self.root)
        project = Project(self.root)
        documents = read_book(project)
        executor = Executor(project, documents)
        states = _states(project, documents, executor.inputs)
        asked = [d for d in documents if page_of(d.name) == address or address[-5:] != ".html"]
        # Cross-references take their numbers from the last render of the chapter they point to.
        renumbered = [
            d for d in documents if self.rendered.get(d.name, "  ")[1] != states[d.name][1]
        ]
        stale = renumbered + [
            d for d in asked if d not in renumbered and self.rendered.get(d.name) != states[d.name]
        ]
        whole = project.config != self.config or len(stale) > len(documents) // 2
        for batch in [documents] if whole else [[document] for document in stale]:
            check_sources(project, batch)
            for document in batch:
                self.rendered.pop(document.name, None)
            self.stage.sync(project)
            self._render(executor, batch, None if whole else batch[0].name)
            if version(self.root) == before:
                self.rendered.update({document.name: states[document.name] for document in batch})
            self.config = project.config
        if address.endswith(".ipynb"):
            write_notebooks(project, documents, self.stage.output)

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


def _states(project: Project, documents: list[Document], inputs: str) -> dict[str, tuple[str, str]]:
    outlines = {
        document.name: cache.digest(
            [line.text for line in text_lines(document) if line.text.startswith("#")],
            [label for label, _ in labels(document)],
        )
        for document in documents
    }
    styles = [name for name in project.files() if name.startswith("_extensions/")]
    shared = cache.digest(inputs, cache.hash_files(project.root, styles), outlines)
    return {d.name: (cache.digest(shared, d.lines), outlines[d.name]) for d in documents}
