"""A book's folder: its settings, and the documents that they list."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from econbook.errors import BookError, refuse
from econbook.source.settings import as_list, merge, read_config, read_layer, section
from econbook.source.snapshot import Snapshot

EXTENSION = "_extensions/econbook"
MANIFEST = f"{EXTENSION}/_extension.yml"
# The version of the extension that this package works with.
EXTENSION_VERSION = "0.2.0"
DEFAULT_CELL_TIMEOUT = 120
NOT_FOUND_PAGE = "404.qmd"


def find_root(folder: Path) -> Path:
    if not (folder / "_quarto.yml").is_file():
        raise BookError(f"{folder}: not a book, for it has no _quarto.yml")
    return folder.resolve()


class Project:
    def __init__(self, root: Path, snapshot: Snapshot | None = None) -> None:
        self.snapshot = snapshot or Snapshot(root.resolve())
        # The author's choices, and the same over what the extension contributes.
        self.config, self.profiles = read_config(self.snapshot)
        self.root = find_root(root)
        self.extension = read_layer(self.snapshot, MANIFEST)
        if self.extension.get("version") != EXTENSION_VERSION:
            raise BookError(
                f"{MANIFEST}: this econbook needs version {EXTENSION_VERSION} of the extension; "
                "`econbook upgrade` brings it, and keeps your edits"
            )
        contributed = section(section(self.extension, "contributes", MANIFEST), "project", MANIFEST)
        self.settings = merge(contributed, self.config)

        self.output = self.root / str(self.section("project").get("output-dir") or "_book")
        book = self.section("book")
        self.chapters = [*_documents(book.get("chapters")), *_documents(book.get("references"))]
        self.documents = self.chapters + list(_documents(book.get("appendices")))
        self.pages = self.documents + [NOT_FOUND_PAGE] * self.snapshot.is_file(NOT_FOUND_PAGE)

        own = section(self.settings, "econbook")
        self.boxes = [*section(own, "boxes"), *section(own, "callouts")]
        self.cell_timeout = own.get("cell-timeout", DEFAULT_CELL_TIMEOUT)
        refuse(f"_quarto.yml: {fault}" for fault in self._faults())

    def section(self, name: str) -> dict[str, Any]:
        return section(self.config, name)

    def _faults(self) -> Iterator[str]:
        if self.section("project").get("type") != "econbook":
            yield "`type` under `project` must be econbook; `econbook upgrade` converts a book"
        if not any(name in self.chapters for name in ("index.qmd", "index.md")):
            yield "`chapters` under `book` must be a list of files that starts with index.qmd"
        for name in self.documents:
            if name.startswith(("../", "/")) or not name.endswith((".qmd", ".md")):
                yield f"lists {name}, which is not a .qmd or .md file in the book's folder"
            elif not self.snapshot.is_file(name):
                yield f"lists {name}, which does not exist"
            elif self.documents.count(name) > 1:
                yield f"lists {name} twice"
        sources = [*self.documents, MANIFEST, "data/dictionary.yml"]
        if any((self.root / name).is_relative_to(self.output.resolve()) for name in sources):
            yield "output-dir must be a folder that holds none of the book's sources"
        if not isinstance(self.cell_timeout, int | float) or self.cell_timeout <= 0:
            yield "cell-timeout must be a positive number of seconds"


def page_of(document: str) -> str:
    """The address of a document's page in the site."""
    return f"{posixpath.splitext(document)[0]}.html"


def _documents(entries: Any) -> Iterator[str]:
    for entry in as_list(entries):
        if isinstance(entry, dict):
            if str(entry.get("part")).endswith((".qmd", ".md")):
                yield from _documents(entry["part"])
            if "part" in entry and not entry.get("chapters"):
                raise BookError(f"_quarto.yml: the part {entry['part']} has no chapters")
            for key in ("href", "file", "chapters"):
                yield from _documents(entry.get(key))
        elif str(entry).strip("-") and "://" not in str(entry):
            yield posixpath.normpath(str(entry or "an empty entry").replace("\\", "/"))
