"""The commands, run as a user runs them."""

import copy
import os
import re
import shutil
import signal
import time

import pytest
from cells import MEAN, PLOT, cell
from small_book import ONE, TWO, pdf_text, processes_in

from econbook.outputs.publish import MANIFEST
from econbook.quarto.install import installation

OPTIONS = (
    MEAN
    + " A string: `{python} 'a*b*'`. Maths: $x = `{python} fmt(-1234.5, comma=True)`$.\n\n"
    + cell("print('shown' + 'out')\n1 + 1")
    + cell("print('quiet' + 'code')", echo="false")
    + cell("never_run()", eval="false")
    + cell("print('not' + 'included')", include="false")
    + cell("print('no' + 'output')", output="false")
    + cell("print('*as' + 'is*')", output="asis")
    + cell("x = np.log(0)")
    + cell("load('food').head(2)")
    + cell(PLOT, label="fig-a", code_fold="true", fig_cap="A caption", fig_alt="Some dots")
    + cell("table(load('food').head(2))", label="tbl-a", tbl_cap="Two rows", echo="false")
    + "::: {#exr-a}\nAsk.\n:::\n\nSee @fig-a, @tbl-a, @exr-a and @sec-two. "
    + "Also -@eq-b, [Eq. @eq-b], @Sec-part, @fig-pair-2 and [words](#sec-part)."
)


SECOND = "## A part {#sec-part}\n\n$$b$$ {#eq-b}\n\nCafé “π”.\n\n" + cell(
    f"display({PLOT})\n{PLOT}",
    label="fig-pair",
    echo="false",
    fig_cap="Two",
    fig_subcap="[a, b]",
    fig_alt="A",
)
THEIRS = {".git/HEAD": b"ref", "CNAME": b"book.example", "chapters/notes.md": b"Mine."}


def paper(book):
    return pdf_text((book.root / "_book/econbook.pdf").read_bytes())


def plain_quarto(book, *arguments, **options):
    """Quarto's own command, with nothing but what activating the environment would set."""
    quarto = installation()
    return book.run(
        *arguments, program=[quarto.program], env=quarto.environment(stock=True), **options
    )


@pytest.fixture(scope="module")
def built(shared_book):
    shared_book.write("index.qmd", "# Preface {.unnumbered}\n\nSee @sec-part and @eq-b.\n")
    shared_book.chapter(OPTIONS)
    shared_book.chapter(SECOND, "two")
    shared_book.log = shared_book.run("build")
    for name, content in THEIRS.items():
        shared_book.write(f"_book/{name}", content.decode())
    return shared_book


@pytest.fixture
def mended(built):
    """The built book, which is as it was again after the test."""
    before = built.output()
    yield built
    built.chapter(SECOND, "two")
    assert built.output() == before


def test_each_chapter_executes_once_for_both_formats(built):
    assert built.log.count(f"executed {ONE}") == 1
    assert "The mean is 283.57." in built.text()
    assert "Themeanis283.57." in paper(built)
    assert processes_in(built.root) == []


def test_cell_options(built):
    text = built.text()
    for shown in ["shownout 2", "quietcode", "never_run()", "'no' + 'output'", " asis "]:
        assert shown in text
    for hidden in ["'quiet'", "included", "nooutput", "RuntimeWarning"]:
        assert hidden not in text
    assert "RuntimeWarning" in built.log
    assert "Figure 1.1: A caption" in text
    assert "Table 1.1: Two rows" in text
    page = (built.root / "_book/chapters/1-one.html").read_text(encoding="utf-8")
    assert 'alt="Some dots"' in page
    assert "geom_point" in page
    assert "geom_point" not in paper(built)
    assert "SeeFigure1.1,Table1.1,Exercise1.1andChapter2." in paper(built)


def test_stock_quarto_gives_the_same_text_and_links(built):
    log = plain_quarto(built, "render", "--profile", "stock")
    assert "Starting python3 kernel" in log
    ours, stock = built.output(), built.output("_book-stock")
    assert "Also 2.1, Eq. 2.1, Section 2.1, Figure 2.1 (b) and words." in built.text()
    for page in ["../index", "1-one", "2-two"]:
        assert built.text(page, site="_book-stock") == built.text(page)
    for page in ["index.html", "chapters/1-one.html"]:
        links = [re.findall(rb'<a href="([^"]*)', site[page]) for site in (ours, stock)]
        assert links[0] == links[1]
    assert pdf_text(stock["econbook.pdf"]) == paper(built)
    assert "notebooks/1-one.ipynb" in stock


def test_a_second_build_has_nothing_to_do_but_mend_the_output(mended):
    mended.write("README.md", "Edited.")
    warning, last = mended.run("build").splitlines()
    assert ("RuntimeWarning" in warning, last) == (True, "_book is up to date")
    (mended.root / "_book/chapters/2-two.html").unlink()
    assert mended.run("build").splitlines()[1].startswith("wrote")


def test_a_cold_build_through_plain_quarto_is_the_same_however_the_files_were_saved(mended):
    saved = mended.read(TWO)
    (mended.root / TWO).write_text(saved, encoding="utf-8-sig", newline="\r\n")
    shutil.rmtree(mended.root / ".econbook")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECONBOOK_WORKERS", "1")
        log = plain_quarto(mended, "render")
    assert log.count("executed") == 2
    assert log.endswith("_book is up to date\n")


@pytest.mark.parametrize("command", [["build"], ["quarto", "render", TWO, "--to", "typst"]])
def test_a_failure_is_short_and_leaves_the_last_book_whole(mended, command):
    mended.chapter(SECOND + cell("1 / 0"), "two")
    log = mended.run(*command, status=1)
    assert log.endswith(f"error: {TWO}:22: ZeroDivisionError: division by zero\n")
    assert processes_in(mended.root) == []


def test_no_quarto_command_empties_the_book(mended):
    assert "up to date" in plain_quarto(mended, "render", ONE, "--to", "typst")
    # With an option that the pipeline does not know, Quarto itself renders.
    mended.chapter(SECOND, "two")
    mended.replace("index.qmd", "See", cell("1 / 0") + "See")
    log = plain_quarto(mended, "render", "--toc", status=1)
    mended.replace("index.qmd", cell("1 / 0"), "")
    assert "index.qmd:4: ZeroDivisionError" in log


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_build_leaves_the_last_book_and_no_process(mended, how, tmp_path):
    started = tmp_path / "started"
    mended.chapter(
        SECOND + cell(f"import time\nopen({str(started)!r}, 'w')\ntime.sleep(99)"), "two"
    )
    build = mended.start("build", env=os.environ | {"TMPDIR": str(tmp_path)})
    while not started.exists() and build.poll() is None:
        time.sleep(0.1)
    assert started.exists()
    assert build.poll() is None
    build.send_signal(getattr(signal, how))
    log = build.communicate(timeout=60)[0]
    assert build.returncode != 0
    assert "Traceback" not in log
    deadline = time.monotonic() + 30
    while processes_in(mended.root) + processes_in(tmp_path) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert processes_in(mended.root) + processes_in(tmp_path) == []


def test_concurrent_builds_take_turns(mended):
    (mended.root / "_book/econbook.pdf").unlink()
    builds = [mended.start("build") for _ in range(2)]
    logs = "".join(build.communicate()[0] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert logs.count("wrote") == logs.count("is up to date") == 1


def test_one_chapter_renders_alone_with_its_profile_and_scripts(built, tmp_path):
    book = copy.copy(built)
    book.root = shutil.copytree(built.root, tmp_path / "copy")
    before = book.output()
    book.write("change.py", "open('data/food.csv', 'w').write('food_exp,income\\n7,1\\n7,2')")
    book.write("after.py", "import os\nprint('after', os.environ['QUARTO_PROJECT_OUTPUT_FILES'])")
    book.write("_quarto-mine.yml", "project:\n  pre-render: change.py\n  post-render: after.py")
    book.chapter(MEAN + ' See @eq-b.\n\n[Mine.]{.content-visible when-profile="mine"}')
    log = book.run(
        "quarto", "render", ONE, "--to", "html", env=os.environ | {"QUARTO_PROFILE": "mine"}
    )
    assert "The mean is 7.00. See Equation 2.1. Mine." in book.text()
    assert "after _book/chapters/1-one.html" in log
    after = book.output()
    changed = {name for name in before if after[name] != before[name] and "site_libs" not in name}
    assert changed == {"chapters/1-one.html", "chapters/1-one_files/search.js", MANIFEST}

    book.run("clean")
    assert book.output() == THEIRS
    assert not (book.root / ".econbook").exists()
