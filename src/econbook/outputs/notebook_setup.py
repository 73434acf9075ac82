"""The first cell of a notebook, which stands in for `_setup.py` and the data folder."""

import base64
import json
import os
import re
import threading
import zlib

from econbook.brand import read_palette
from econbook.cache import Cache, Entry, digest
from econbook.errors import BookError
from econbook.files import read_text
from econbook.source.document import Document
from econbook.source.project import Project
from econbook.source.settings import read_layer
from econbook.source.snapshot import PACKAGES, state_of

DICTIONARY = "data/dictionary.yml"
# The most, in bytes of CSV, that a notebook carries of data sets that its chapter does not name.
ROOM = 2_000_000
SHARED_PART = re.compile(r"^# --- From here down.*\n", re.MULTILINE)
TEMPLATE = """\
# @title Run this cell first: it holds the book's colours, data and plot theme.
from types import SimpleNamespace

ucla = SimpleNamespace(**{palette!r})

# Each data set's columns, with their types and exact values, as compressed JSON.
_DATA, _LEFT_OUT = {{}}, {{}}
{data}

def load(name):
    import base64, json, zlib
    import pandas as pd

    if name in _LEFT_OUT:
        raise LookupError(f"this notebook lacks {{name!r}}: {{_LEFT_OUT[name]}}")
    if name not in _DATA:
        raise KeyError(f"the book has no data set {{name!r}}; it has {{[*_DATA, *_LEFT_OUT]}}")
    columns = json.loads(zlib.decompress(base64.b64decode(_DATA[name])))
    return pd.DataFrame({{key: pd.Series(values, dtype=kind) for key, kind, values in columns}})

{shared}"""
# Notebooks are made side by side, and one of them packs a data set for all.
PACKING = threading.Lock()


def setup_inputs(project: Project, document: Document) -> dict[str, str]:
    """The state of each file that the cell is made from."""
    names = ["_setup.py", "_brand.yml", DICTIONARY, *_files(project).values()]
    return {name: project.snapshot.look(name) for name in names}


def setup_code(project: Project, document: Document, cache: Cache) -> str:
    shared = "".join(SHARED_PART.split(read_text(project.root / "_setup.py"))[1:])
    return TEMPLATE.format(
        palette=vars(read_palette(project.root)),
        data="".join(_data_lines(project, document, cache)),
        shared=re.sub(r" *# noqa.*", "", shared).rstrip(),
    )


def _files(project: Project) -> dict[str, str]:
    return {str(name): f"data/{name}.csv" for name in read_layer(project.snapshot, DICTIONARY)}


def _data_lines(project: Project, document: Document, cache: Cache) -> list[str]:
    """The sets that the chapter names, and as many of the others as fit, the smallest first."""
    text, files = "\n".join(line.text for line in document.lines), _files(project)
    paths = {name: project.root / file for name, file in files.items()}
    sizes = {name: path.stat().st_size if path.is_file() else 0 for name, path in paths.items()}
    lines, room = {}, ROOM
    for name in sorted(files, key=sizes.__getitem__):
        named = re.search(f"[\"'`]{re.escape(name)}[\"'`]", text)
        if named or sizes[name] <= room:
            packed = _packed(project, name, files[name], cache)
            if packed.files:
                lines[name] = cache.text(packed.files["code"])
                room -= 0 if named else sizes[name]
                continue
            if named:
                raise BookError(packed.value)
            cause = packed.value
        else:
            cause = f"it is large. Download {files[name]} from the book, and use pd.read_csv"
        lines[name] = f"_LEFT_OUT[{name!r}] = {cause!r}\n"
    return [lines[name] for name in files]


def _packed(project: Project, name: str, file: str, cache: Cache) -> Entry:
    """The code for a data set, or the fault in it. It is kept, because pandas is slow to import."""
    inputs, snapshot = [DICTIONARY, file, PACKAGES], project.snapshot
    states = [snapshot.seen.get(source) or snapshot.look(source) for source in inputs]
    with PACKING:
        if entry := cache.fetch(f"data {name}", digest(states)):
            return entry
        try:
            entry = Entry(None, {"code": cache.add(_code(project, name))})
        except BookError as error:
            entry = Entry(str(error).replace(f"{project.root}{os.sep}", ""), {})
        if states == [state_of(project.root, source) for source in inputs]:
            cache.store(f"data {name}", digest(states), entry)
        return entry


def _code(project: Project, name: str) -> str:
    from econbook.data import load_data, read_dictionary

    about = read_dictionary(project.root / "data")[name]
    credit = " ".join(f"{about.title}. {about.source}".split())
    frame = load_data(project.root / "data", name)
    columns = [[key, str(values.dtype), values.tolist()] for key, values in frame.items()]
    packed = zlib.compress(json.dumps(columns, separators=(",", ":")).encode())
    return f'# {credit}\n_DATA[{name!r}] = "{base64.b64encode(packed).decode()}"\n'
