"""The first cell of a notebook, which stands in for `_setup.py` and the data folder."""

import re

from econbook.brand import read_palette
from econbook.cache import Cache, Entry, digest
from econbook.files import read_text
from econbook.source.document import Document
from econbook.source.project import Project
from econbook.source.settings import read_layer
from econbook.source.snapshot import PACKAGES, state_of

DICTIONARY = "data/dictionary.yml"
SHARED_PART = re.compile(r"^# --- From here down.*\n", re.MULTILINE)
TEMPLATE = """\
# @title Run this cell first: it holds the book's colours, data and plot theme.
from io import StringIO
from types import SimpleNamespace

import pandas as pd

ucla = SimpleNamespace(**{palette!r})

DATA = {{}}
{data}

def load(name):
    if name not in DATA:
        raise KeyError(f"this notebook has no data set {{name!r}}; it has {{list(DATA)}}")
    return pd.read_csv(StringIO(DATA[name]), keep_default_na=False, na_values=[""])

{shared}"""


def setup_inputs(project: Project, document: Document) -> dict[str, str]:
    """The state of each file that the cell is made from."""
    tables = [f"data/{name}.csv" for name in _data_sets(project, document)]
    names = ["_setup.py", "_brand.yml", DICTIONARY, *tables]
    return {name: project.snapshot.look(name) for name in names}


def setup_code(project: Project, document: Document, cache: Cache) -> str:
    shared = "".join(SHARED_PART.split(read_text(project.root / "_setup.py"))[1:])
    return TEMPLATE.format(
        palette=vars(read_palette(project.root)),
        data="".join(_data(project, name, cache) for name in _data_sets(project, document)),
        shared=re.sub(r" *# noqa.*", "", shared).rstrip(),
    )


def _data_sets(project: Project, document: Document) -> list[str]:
    """Each data set that the chapter names, in its code or in an exercise."""
    text = "\n".join(line.text for line in document.lines)
    names = map(str, read_layer(project.snapshot, DICTIONARY))
    return [name for name in names if re.search(f"[\"'`]{re.escape(name)}[\"'`]", text)]


def _data(project: Project, name: str, cache: Cache) -> str:
    """The line that defines a data set. It is kept, because pandas is slow to import."""
    inputs = [DICTIONARY, f"data/{name}.csv", PACKAGES]
    states = [state_of(project.root, file) for file in inputs]
    if entry := cache.fetch(f"data {name}", digest(states)):
        return str(entry.value)
    from econbook.data import load_data, read_dictionary

    about = read_dictionary(project.root / "data")[name]
    credit = " ".join(f"{about.title}. {about.source}".split())
    rows = load_data(project.root / "data", name).to_csv(index=False, lineterminator="\n")
    code = f"# {credit}\nDATA[{name!r}] = {rows!r}\n"
    if states == [state_of(project.root, file) for file in inputs]:
        cache.store(f"data {name}", digest(states), Entry(code, {}))
    return code
