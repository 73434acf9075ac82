"""The first cell of a notebook, which stands in for `_setup.py` and the data folder."""

import re

from econbook.brand import read_palette
from econbook.build.project import Project
from econbook.build.source import Document
from econbook.files import read_text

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


def setup_code(project: Project, document: Document) -> str:
    shared = "".join(SHARED_PART.split(read_text(project.root / "_setup.py"))[1:])
    return TEMPLATE.format(
        palette=vars(read_palette(project.root)),
        data=_data(project, document),
        shared=re.sub(r" *# noqa.*", "", shared).rstrip(),
    )


def _data(project: Project, document: Document) -> str:
    """Each data set that the chapter names, in its code or in an exercise."""
    from econbook.data import load_data, read_dictionary  # pandas is slow to import

    folder, text = project.root / "data", "\n".join(line.text for line in document.lines)
    code = ""
    for name, entry in read_dictionary(folder).items():
        if re.search(f"[\"'`]{re.escape(name)}[\"'`]", text):
            credit = " ".join(f"{entry.title}. {entry.source}".split())
            rows = load_data(folder, name).to_csv(index=False, lineterminator="\n")
            code += f"# {credit}\nDATA[{name!r}] = {rows!r}\n"
    return code
