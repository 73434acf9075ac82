"""Reads a chapter into lines of prose and steps to execute, as Quarto splits it."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from econbook.errors import BookError
from econbook.files import parse_settings
from econbook.source.project import Project
from econbook.source.settings import (
    Settings,
    cell_defaults,
    merge,
    read_layer,
    section,
    with_metadata_files,
)

INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
CELL_START = re.compile(r"(\s*)(```+)\s*\{python( *[ ,].*)?\}\s*")
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\n)(.*?)\n---[ \t]*(\n|$)", re.DOTALL)
OPTION = re.compile(r"#\s*\| ?")
INLINE = re.compile(r"(?<!`)`\{python\}[ \t]([^`]+)`")


class Line(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def where(self) -> str:
        return f"{self.file}:{self.number}"


@dataclass
class Step:
    """A code cell or an inline expression. `lines` has one entry for each line of `code`."""

    code: str
    lines: list[Line]
    inline: bool = False
    options: dict[str, Any] = field(default_factory=dict)

    def where(self, line: int = 1) -> str:
        return self.lines[min(max(line, 1), len(self.lines)) - 1].where

    @property
    def runs(self) -> bool:
        """Whether it is run at all."""
        chosen = self.inline or self.options.get("eval") is not False
        return chosen and self.options.get("enabled") is not False

    @property
    def may_fail(self) -> bool:
        return not self.inline and self.options.get("error") is True


@dataclass
class Document:
    name: str
    # The text of its own file and of each that it includes.
    texts: dict[str, str] = field(default_factory=dict)
    front_matter: Settings = field(default_factory=dict)
    # The settings of the project, the folder and the front matter.
    layers: list[Settings] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # What kept a part of it from being read.
    faults: list[str] = field(default_factory=list)

    @property
    def cells(self) -> list[Step]:
        return [step for step in self.steps if not step.inline]

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @property
    def metadata_files(self) -> list[str]:
        """Where Quarto looks for the settings of its folder."""
        folders = [*reversed(PurePosixPath(self.name).parents[:-1])] or [PurePosixPath()]
        return [str(folder / f"_metadata.{end}") for folder in folders for end in ("yml", "yaml")]

    def steps_for(self, to: str) -> list[Step]:
        """The steps, each with the options that it inherits in one format."""
        defaults = cell_defaults(self.layers, to)
        return [replace(step, options=defaults | step.options) for step in self.steps]


def read_document(project: Project, name: str) -> Document:
    document = Document(name)
    document.lines = list(_with_includes(project, document, (name,)))
    front_matter = FRONT_MATTER.match(document.texts.get(name, ""))
    try:
        if front_matter:
            own = parse_settings(front_matter[1], name, first_line=2)
            document.front_matter = with_metadata_files(project.snapshot, own, name)
        folders = [read_layer(project.snapshot, file) for file in document.metadata_files]
        section(document.front_matter, "execute", f"{name}:2")
        document.layers = [project.settings, merge(*folders), document.front_matter]
    except BookError as error:
        document.faults.append(str(error))

    lines = iter(document.lines[front_matter[0].count("\n") if front_matter else 0 :])
    for line in lines:
        if start := CELL_START.fullmatch(line.text):
            _read_cell(document, line, lines, indent=start[1], fence=start[2])
        else:
            document.prose.append(line)
            for code in INLINE.findall(line.text):
                document.steps.append(Step(code.strip(), [line], inline=True))
    return document


def _with_includes(project: Project, document: Document, chain: tuple[str, ...]) -> Iterator[Line]:
    name = chain[-1]
    try:
        document.texts[name] = project.snapshot.read_text(name)
    except BookError as error:
        document.faults.append(str(error))
        return
    for number, text in enumerate(document.texts[name].split("\n"), 1):
        line = Line(name, number, text)
        include = "{{<" in text and INCLUDE.fullmatch(text)
        if not include:
            yield line
            continue
        # Quarto resolves every include from the chapter's folder, however deeply nested.
        included = resolve(document.folder, include[1])
        if included.startswith("../") or not project.snapshot.is_file(included):
            document.faults.append(f"{line.where}: the book has no file {include[1]} to include")
        elif included in chain:
            document.faults.append(f"{line.where}: {included} includes itself")
        else:
            yield from _with_includes(project, document, (*chain, included))


def resolve(folder: str, path: str) -> str:
    """A path written in `folder`, as a path from the book's root, which a leading / stands for."""
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


def _read_cell(
    document: Document, start: Line, lines: Iterator[Line], indent: str, fence: str
) -> None:
    body: list[Line] = []
    for line in lines:
        if line.text.rstrip() == indent + fence:
            break
        if line.text.startswith(indent + fence + "{"):
            document.faults.append(f"{start.where}: this cell is never closed")
            start, body = line, []
        else:
            body.append(line._replace(text=line.text.removeprefix(indent)))
    else:
        document.faults.append(f"{start.where}: this cell is never closed")
        return

    body = list(dropwhile(_is_blank, body))
    header = list(takewhile(lambda line: OPTION.match(line.text), body))
    text = "\n".join(OPTION.sub("", line.text, count=1) for line in header)
    try:
        options = parse_settings(text, header[0].file, header[0].number) if header else {}
    except BookError as error:
        document.faults.append(str(error))
        options = {}
    body = list(dropwhile(_is_blank, body[len(header) :]))
    if code := "\n".join(line.text for line in body).rstrip():
        document.steps.append(Step(code, body, options=options))


def _is_blank(line: Line) -> bool:
    return not line.text.strip()
