"""Reads a notebook as Jupyter does, without Jupyter."""

import subprocess

from lxml import html
from pandas.testing import assert_frame_equal

from econbook.quarto.install import installation


def shown(notebook):
    """The text cells as HTML, with an empty `<formula tex=...>` for each formula."""
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    dialect = "--from=gfm-emoji-yaml_metadata_block"
    page = subprocess.check_output(
        [installation().tools["pandoc"], dialect, "--katex", "--wrap=none"],
        input="\n\n".join(cells),
        encoding="utf-8",
    )
    root = html.fragment_fromstring(page, create_parent="div")
    for maths in root.find_class("math"):
        maths.set("tex", maths.text)
        maths.tag, maths.text = "formula", None
    return root


def open_to_mathjax(root):
    """The text in which MathJax could find a formula. It searches between one tag and the next."""
    texts = root.xpath(".//text()[not(ancestor::code)]")
    return [text for text in texts if len(text) > 1 and ("$" in text or "\\" in text)]


def load_of(notebook):
    names = {}
    # The rest of the cell sets the plot theme of the whole process.
    exec(notebook.cells[1].source.partition("import plotnine")[0], names)
    return names["load"]


def assert_same_frame(found, wanted):
    assert_frame_equal(found, wanted, check_exact=True, check_index_type=True)
    # This tells 0.0 from -0.0, and NaN from None.
    assert repr(found.to_dict("list")) == repr(wanted.to_dict("list"))
