import re

import nbformat
import pytest
from nbclient import NotebookClient
from notebook_reader import assert_same_frame, load_of, open_to_mathjax, shown
from rendered import CHAPTERS, ROOT, SITE, page, squeeze, text_of

from econbook.data import load_data, read_dictionary

# Runs before the notebook, to take away what a student's computer lacks.
BARE_MACHINE = """
import socket, sys
sys.modules.update(dict.fromkeys(["econbook", "_setup", "yaml", "lxml"]))
def no_network(*args, **kwargs):
    raise OSError("there is no network")
socket.socket.connect = socket.getaddrinfo = no_network
"""


def read(stem):
    return nbformat.read(SITE / "notebooks" / f"{stem}.ipynb", as_version=4)


def prose(stem):
    return "\n".join(cell.source for cell in read(stem).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("stem", CHAPTERS)
def test_a_notebook_runs_alone_in_an_empty_folder(stem, tmp_path):
    notebook = read(stem)
    nbformat.validate(notebook)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(BARE_MACHINE))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    figures = page(stem).xpath(".//figure[figcaption]//img")
    assert sum("image/png" in output.get("data", {}) for output in outputs) == len(figures)
    texts = [output for output in outputs if "image/png" not in output.get("data", {})]
    printed = [output.get("text") or output.data["text/plain"] for output in texts]
    on_page = text_of(page(stem))
    assert [text for text in printed if squeeze(text) not in on_page] == []


@pytest.mark.parametrize("stem", CHAPTERS)
def test_a_notebook_is_linked_resolved_and_has_room_to_work(stem):
    assert page(stem).xpath(".//a[@download]/@href") == [f"../notebooks/{stem}.ipynb"]
    left_over = (
        r"\{python\}|:::|@(?:sec|fig|eq|tbl|exr)-|\{#|\{\{<|\\(?:E|Var|Cov|given)\b|[\ue000-\ue001]"
    )
    assert re.findall(left_over, prose(stem)) == []
    code = [cell.source for cell in read(stem).cells if cell.cell_type == "code"]
    assert code.count("# Your work") == len(page(stem).find_class("exercise"))
    assert "#|" not in "".join(code)


@pytest.mark.parametrize("stem", CHAPTERS)
def test_no_dollar_sign_can_open_a_formula(stem):
    assert open_to_mathjax(shown(read(stem))) == []


@pytest.mark.parametrize("stem", CHAPTERS)
def test_a_notebook_loads_every_data_set_as_the_book_does(stem):
    load = load_of(read(stem))
    for name in read_dictionary(ROOT / "data"):
        assert_same_frame(load(name), load_data(ROOT / "data", name))


def test_chapter_6_reads_as_the_page_does():
    text = prose("06-ols-estimation").replace("\xa0", " ")
    assert r"We predict that it spends <span>\$</span>287.61 a week" in text
    assert r"$$\hat y_i = 83.42 +10.21 x_i. \tag{6.12}$$" in text
    assert "In Chapter 5 we wrote" in text
    assert "The score is $S(b)" not in text
