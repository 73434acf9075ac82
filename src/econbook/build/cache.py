"""Stored results, each under a key that covers everything that can change it."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import econbook
from econbook.build.project import Project
from econbook.build.source import Document

# What one step produced: `outputs` as Jupyter has them, and `warnings` as (line, message).
Result = dict[str, Any]
STYLE_FILES = (".scss", ".css", ".js", ".lua", ".typ", ".html", ".woff2")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def hash_files(root: Path, names: Iterable[str]) -> str:
    return digest([(n, hashlib.sha256((root / n).read_bytes()).hexdigest()) for n in names])


def hash_environment() -> str:
    """Python's version, each installed package's version, and this package's own code."""
    packages = sorted(
        info.name for folder in sys.path if folder for info in Path(folder).glob("*.*-info")
    )
    home = Path(econbook.__file__).parent
    own = sorted(path.relative_to(home).as_posix() for path in home.rglob("*.py"))
    return digest(sys.version, packages, hash_files(home, own))


def hash_inputs(project: Project, text: set[str]) -> str:
    """Everything but the files of `text` and the style sheets, none of which code reads."""
    names = [
        name
        for name in project.files()
        if name not in text and not (name.startswith("_extensions/") and name.endswith(STYLE_FILES))
    ]
    return digest(hash_environment(), hash_files(project.root, names))


def key_of(document: Document, inputs: str) -> str:
    steps = [
        (step.code, step.inline, step.options.get("eval"), step.options.get("error"))
        for step in document.steps
    ]
    return digest(inputs, steps)


def fetch(project: Project, name: str, key: str) -> list[Result] | None:
    """The stored results, unless they are absent, out of date or damaged."""
    try:
        seal, _, text = _path(project, name).read_text(encoding="ascii").partition("\n")
    except (OSError, UnicodeDecodeError):
        return None
    return list(json.loads(text)) if seal == digest(key, text) else None


def store(project: Project, name: str, key: str, results: list[Result]) -> None:
    path, text = _path(project, name), json.dumps(results)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(os.urandom(8).hex())
    partial.write_text(f"{digest(key, text)}\n{text}", encoding="ascii")
    partial.replace(path)


def _path(project: Project, name: str) -> Path:
    return project.work / "results" / f"{name}.json"
