import os
import shutil
import signal
import time

import psutil
import pypdfium2
import pytest
from cells import MEAN, PLOT, cell
from rendered import ROOT, squeeze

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
    + "::: {#exr-a}\nAsk.\n:::\n\nSee @fig-a, @tbl-a, @exr-a and @sec-two."
)


def pdf_text(book):
    pages = pypdfium2.PdfDocument((book.root / "_book/econbook.pdf").read_bytes())
    return squeeze("".join(page.get_textpage().get_text_range() for page in pages))


def processes_in(book):
    found = psutil.process_iter(["cwd", "cmdline"])
    return [p.info for p in found if (p.info["cwd"] or "").startswith(str(book.root))]


@pytest.fixture(scope="module")
def built(shared_book):
    shared_book.chapter(OPTIONS)
    shared_book.log = shared_book.run("build")
    return shared_book


def test_each_chapter_executes_once_for_both_formats(built):
    assert built.log.count("executed chapters/1-one.qmd") == 1
    assert "The mean is 283.57." in built.text()
    assert "Themeanis283.57." in pdf_text(built)
    assert processes_in(built) == []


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
    assert "geom_point" not in pdf_text(built)
    assert "SeeFigure1.1,Table1.1,Exercise1.1andChapter2." in pdf_text(built)


def test_stock_quarto_gives_the_same_text(built):
    log = built.run("quarto", "render", "--profile", "stock")
    assert "Starting python3 kernel" in log
    assert built.text(site="_book-stock") == built.text()
    assert (built.root / "_book-stock/econbook.pdf").exists()


def test_a_second_build_has_nothing_to_do_until_the_output_is_touched(built):
    assert "up to date" in built.run("build")
    (built.root / "_book/chapters/2-two.html").unlink()
    assert "executed" not in built.run("build")
    assert "Two." in built.text("2-two")


def test_two_cold_builds_are_identical_whatever_the_workers(built):
    first = built.output()
    for name in ("_book", ".econbook", ".quarto"):
        shutil.rmtree(built.root / name)
    built.run("build", env=os.environ | {"ECONBOOK_WORKERS": "1"})
    second = built.output()
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cell("1 / 0"), "6: ZeroDivisionError"),
        ("See @fig-none.", "5: unresolved cross-reference"),
        ("See @nobody.", "5: unresolved citation @nobody"),
        ("See [this](#nowhere).", "5: unresolved"),
        ("See [this](none.csv).", "5: unresolved link to none.csv"),
        ("A\n$\\bet_2$", "6: maths does not convert"),
        ("A\n\n$$\n\\frac{1}{2 + y\n$$", "maths"),
        ('![A](none.png){fig-alt="A"}', "5: there is no file none.png"),
    ],
)
def test_a_failure_is_short_and_leaves_the_last_book_whole(built, text, message):
    before = built.output()
    built.chapter(text, "two")
    log = built.run("build", status=1)
    built.chapter("Two.", "two")
    error = log[log.index("error: ") :]
    assert error.startswith("error: chapters/2-two.qmd:")
    assert message in error
    assert len(error) < 300
    assert built.output() == before
    assert processes_in(built) == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_the_last_book_and_no_process(built, how, tmp_path):
    before, started = built.output(), tmp_path / "started"
    built.chapter(cell(f"import time\nopen({str(started)!r}, 'w')\ntime.sleep(99)"), "two")
    build = built.start("build")
    while not started.exists() and build.poll() is None:
        time.sleep(0.1)
    build.send_signal(how)
    log = build.communicate(timeout=60)[0]
    built.chapter("Two.", "two")
    assert build.returncode != 0
    assert "Traceback" not in log
    assert built.output() == before
    deadline = time.monotonic() + 30
    while processes_in(built) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert processes_in(built) == []


def test_concurrent_builds_take_turns(book):
    builds = [book.start("build") for _ in range(2)]
    logs = "".join(build.communicate()[0] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert logs.count("wrote") == logs.count("is up to date") == 1
    assert "Two." in book.text("2-two")


def test_one_chapter_renders_alone_and_follows_a_pre_render_script(book):
    book.chapter(MEAN + " See @sec-two.")
    book.write("change.py", "open('data/food.csv', 'w').write('food_exp,income\\n7,1')")
    book.run("build")
    command = ["quarto", "render", book.names()[0], "--to", "html"]
    assert "executed" not in book.run(*command)
    assert "The mean is 283.57. See Chapter 2." in book.text()

    book.configure("project", **{"pre-render": "change.py"})
    book.results()
    book.run(*command)
    assert "The mean is 7.00." in book.text()


def test_errors_and_warnings_show_where_a_cell_asks(book):
    book.chapter(cell("1 / 0", error="true") + cell("x = np.log(0)", warning="true") + "After.")
    book.run("build")
    assert "ZeroDivisionError: division by zero" in book.text()
    assert "RuntimeWarning: divide by zero" in book.text()


@pytest.mark.parametrize("command", [["build"], ["quarto", "render"]])
def test_a_chapter_saved_on_windows_builds_the_same(book, command):
    text = "Café “π”.\n\n" + cell("print('é')") + MEAN
    book.chapter(text)
    saved = book.HEAD.format(name="two") + text
    (book.root / book.names()[1]).write_text(saved, encoding="utf-8-sig", newline="\r\n")
    log = book.run(*command)
    assert "WARN" not in log
    assert log.count("executed chapters/") == 2
    assert "Café “π”. print('é') é The mean is 283.57." in book.text()
    assert book.text("2-two") == book.text().replace("1 one", "2 two")
    assert {"econbook.pdf", "1-one.ipynb"} <= {path.name for path in book.output()}


def test_an_image_a_tip_and_footnotes_reach_every_format(book):
    shutil.copy(ROOT / "docs/page.png", book.root / "chapters/my photo.png")
    book.chapter(
        '![A page](my photo.png){#fig-a fig-alt="A page"}\n\n'
        '::: {.callout-tip title="Plot first"}\nFlats.^[Kept.]\n:::\n\n'
        "::: {#exr-a}\nAsk.\n\n::: {.solution}\nTell.^[Secret.]\n:::\n:::"
    )
    book.run("build")
    assert "Tip Plot first" in book.text()
    assert "TIPPlotfirst" in pdf_text(book)
    notebook = (book.root / "_book/notebooks/1-one.ipynb").read_text(encoding="utf-8")
    for piece in ["data:image/png", "> **Tip** Plot first", "Flats. [1]", "1. Kept."]:
        assert piece in notebook
    assert "Secret" not in notebook


def test_text_stays_text_in_both_formats(book):
    nasty = 'a #b <i> $5 "q" ] @c'
    book.chapter(
        '::: {.example title="#x <b> ] $\\E(y)$"}\n**a "b" #c]** d\n:::\n\n'
        + cell(f"table(pd.DataFrame({{'t': [{nasty!r}]}}))", echo="false")
    )
    book.run("build")
    for text in (squeeze(book.text()), pdf_text(book)):
        assert "#x<b>]E(y)" in text
        assert squeeze(nasty) in text.replace("“", '"').replace("”", '"')


def test_changing_a_row_of_data_changes_chapter_6(book):
    name = "chapters/06-ols-estimation.qmd"
    shutil.copy(ROOT / name, book.root / name)
    others = [p.read_text("utf-8").split("\n")[0] for p in (ROOT / "chapters").glob("[01]*.qmd")]
    book.chapter("\n\n".join(f"#{line}" for line in others if "ols-estimation" not in line))
    book.configure("book", chapters=["index.qmd", book.names()[0], name])
    book.run("build")
    figures = {path: svg for path, svg in book.output().items() if "fig-food" in path.name}
    assert "We predict that it spends $287.61 a week" in book.text("06-ols-estimation")

    book.replace("data/food.csv", "115.22,3.69", "215.22,3.69")
    book.run("build")
    # Worked out from the reference sums: the slope falls by 100 (19.60475 − 3.69) / 1828.7876.
    for text in (squeeze(book.text("06-ols-estimation")), pdf_text(book)):
        for phrase in ["=102.98+9.34x", "spends$289.76aweek", "1215.223.69", "about0.64%more"]:
            assert phrase in text
        for stale in ["83.42", "10.21", "287.61", "283.5735"]:
            assert stale not in text
    assert figures
    assert all(book.output()[path] != svg for path, svg in figures.items())
