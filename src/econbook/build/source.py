"""Reads a chapter into lines of prose and steps to execute, as Quarto splits it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from econbook.build.project import Project
from econbook.errors import BookError
from econbook.files import parse_settings, read_text

INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
CELL_START = re.compile(r"(\s*)(```+)\s*\{python( *[ ,].*)?\}\s*")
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


@dataclass
class Document:
    name: str
    lines: list[Line]
    prose: list[Line] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def cells(self) -> list[Step]:
        return [step for step in self.steps if not step.inline]


def read_book(project: Project) -> list[Document]:
    return [read_document(project, name) for name in project.documents]


def read_document(project: Project, name: str) -> Document:
    document = Document(name, list(_with_includes(project.root, name, (name,))))
    defaults = project.section("execute") | (_front_matter(document).get("execute") or {})
    lines = iter(document.lines)
    for line in lines:
        if start := CELL_START.fullmatch(line.text):
            body = _cell_body(line, lines, indent=start[1], fence=start[2])
            if step := _cell(line, body, defaults):
                document.steps.append(step)
        else:
            document.prose.append(line)
            for code in INLINE.findall(line.text):
                document.steps.append(Step(code.strip(), [line], inline=True))
    return document


def _with_includes(root: Path, name: str, parents: tuple[str, ...]) -> Iterator[Line]:
    for number, text in enumerate(read_text(root / name).split("\n"), 1):
        line = Line(name, number, text)
        include = INCLUDE.fullmatch(text)
        if not include:
            yield line
            continue
        # Quarto resolves every include from the chapter's folder, however deeply nested.
        folder = root if include[1].startswith("/") else (root / parents[0]).parent
        path = (folder / include[1].lstrip("/")).resolve()
        if not path.is_file() or root not in path.parents:
            raise BookError(f"{line.where}: the book has no file {include[1]} to include")
        included = path.relative_to(root).as_posix()
        if included in parents:
            raise BookError(f"{line.where}: {included} includes itself")
        yield from _with_includes(root, included, (*parents, included))


def _front_matter(document: Document) -> dict[str, Any]:
    text = "\n".join(line.text for line in document.lines)
    match = re.match(r"\s*---\n(.*?)\n---\s*\n", text, re.DOTALL)
    return parse_settings(match[1], f"{document.name}:1") if match else {}


def _cell_body(start: Line, lines: Iterator[Line], indent: str, fence: str) -> list[Line]:
    body: list[Line] = []
    for line in lines:
        if line.text.rstrip() == indent + fence:
            return body
        if line.text.startswith(indent + fence + "{"):
            break
        body.append(line._replace(text=line.text.removeprefix(indent)))
    raise BookError(f"{start.where}: this cell is never closed")


def _cell(start: Line, body: list[Line], defaults: dict[str, Any]) -> Step | None:
    body = list(dropwhile(_is_blank, body))
    header = list(takewhile(lambda line: OPTION.match(line.text), body))
    text = "\n".join(OPTION.sub("", line.text, count=1) for line in header)
    options = defaults | parse_settings(text, start.where)
    lines = list(dropwhile(_is_blank, body[len(header) :]))
    code = "\n".join(line.text for line in lines).rstrip()
    return Step(code, lines, options=options) if code else None


def _is_blank(line: Line) -> bool:
    return not line.text.strip()
