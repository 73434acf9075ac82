"""A book's folder: its settings, its chapters and its other files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from econbook.errors import BookError
from econbook.files import read_settings

DEFAULT_CELL_TIMEOUT = 120
NEVER_SOURCES = {"__pycache__", "node_modules", "_book-stock", "_freeze", "site_libs"}


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        if not (self.root / "_quarto.yml").is_file():
            raise BookError(f"{root}: not a book, for it has no _quarto.yml")
        self.config = read_settings(self.root / "_quarto.yml")
        self.work = self.root / ".econbook"
        self.output = self.root / self.section("project").get("output-dir", "_book")
        if self.root not in self.output.resolve().parents:
            raise BookError("_quarto.yml: output-dir must be a folder inside the book")
        # A build replaces this folder, so one with another name must be empty or hold a site.
        ours = self.output.name == "_book" or (self.output / "site_libs").exists()
        if not ours and any(self.output.glob("*")):
            raise BookError(f"_quarto.yml: output-dir {self.output.name} holds other files")

        book = self.section("book")
        self.chapters = list(_documents(book.get("chapters")))
        self.documents = self.chapters + list(_documents(book.get("appendices")))
        for name in self.documents:
            if not (self.root / name).is_file():
                raise BookError(f"_quarto.yml: lists {name}, which does not exist")
            if self.documents.count(name) > 1:
                raise BookError(f"_quarto.yml: lists {name} twice")

        self.boxes = list(self.section("econbook").get("boxes") or {})
        self.cell_timeout = self.section("econbook").get("cell-timeout", DEFAULT_CELL_TIMEOUT)
        if not isinstance(self.cell_timeout, int | float) or self.cell_timeout <= 0:
            raise BookError("_quarto.yml: cell-timeout must be a positive number of seconds")

    def section(self, name: str) -> dict[str, Any]:
        section = self.config.get(name) or {}
        if not isinstance(section, dict):
            raise BookError(f"_quarto.yml: `{name}` must hold lines of the form `name: value`")
        return section

    def files(self) -> list[str]:
        """Every file that a build may read, as paths from the root."""
        found = []
        for folder, folders, names in os.walk(self.root, followlinks=True):
            here = Path(folder)
            folders[:] = [name for name in folders if self._holds_sources(here / name)]
            found += [here / name for name in names if not _is_scratch(name)]
        found = [path for path in found if path.is_file() and not _is_rendered(path)]
        return sorted(path.relative_to(self.root).as_posix() for path in found)

    def _holds_sources(self, folder: Path) -> bool:
        return not (
            folder.name.startswith(".")
            or folder.name in NEVER_SOURCES
            or folder == self.output
            or (folder / "pyvenv.cfg").exists()
            or _is_rendered(folder)
        )


def page_of(document: str) -> str:
    """The address of a document's page in the site."""
    return Path(document).with_suffix(".html").as_posix()


def _documents(entries: list[Any] | None) -> Iterator[str]:
    for entry in entries or []:
        if isinstance(entry, dict):
            own = [entry.get(key, "") for key in ("part", "href", "file")]
            yield from _documents([*own, *entry.get("chapters", [])])
        elif str(entry).endswith((".qmd", ".md")):
            yield Path(entry).as_posix()


def _is_rendered(path: Path) -> bool:
    """Whether this is what Quarto writes beside a chapter, before it moves it into the site."""
    source, count = re.subn(r"(\.html|\.typ|_files)$", ".qmd", path.name)
    return count > 0 and path.with_name(source).exists()


def _is_scratch(name: str) -> bool:
    """Whether an editor, a file browser, a shell or Quarto made this file for its own use."""
    return name.startswith((".#", "#", "~$", ".~lock", ".DS_Store")) or name.endswith(
        ("~", ".swp", ".swx", ".quarto_ipynb", "build.log", "nohup.out")
    )
