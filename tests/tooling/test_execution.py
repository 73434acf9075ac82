import shutil

import pytest
from cells import PLOT, cell
from small_book import ONE, TWO

from econbook.errors import BookError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cell("x = 1\n1 / 0"), "7: ZeroDivisionError: division by zero"),
        (cell("\nx = 1\nx +", echo="false"), "9: SyntaxError"),
        ("A\n`{python} nothing`", "6: in `nothing`: NameError"),
        ("`{python} float('nan')`", "5: `float('nan')` gives nan"),
        ("`{python} fmt(np.nan)`", "5: in `fmt(np.nan)`: ValueError: the value is nan"),
        ("`{python} f'{np.nan:.2f}'`", "gives nan"),
        ("`{python} np.float64(1)`", "5: `np.float64(1)` gives np.float64(1.0); pass one"),
        ("`{python} 1 / 3`", "gives 0.3333333333333333; pass one number to fmt()"),
        ("`{python} None`", "gives None"),
        (cell(PLOT), "6: this figure has no alt text"),
        (cell(PLOT.replace("income", "nope"), fig_alt="A"), "7: PlotnineError"),
        (cell("load('fod')"), "6: data/dictionary.yml: no data set 'fod'; it has food, wage1"),
        (cell("import os\nos._exit(0)"), "6: Python stopped"),
        ("::: {.check .numeric}\nQ\n\n- [x] `{python} 'ten'`\n:::", "8: an answer of a numeric"),
        (cell("raise SystemExit"), "6: SystemExit"),
    ],
)
def test_failure_gives_file_line_and_cause(shared_book, text, message):
    shared_book.chapter(text)
    with pytest.raises(BookError, match=r"^chapters/1-one\.qmd:\d") as error:
        shared_book.shown()
    assert message in str(error.value)


def test_a_cell_is_held_to_the_time_limit(book):
    book.configure("econbook", **{"cell-timeout": 1})
    book.chapter(cell("while True:\n    pass"))
    with pytest.raises(BookError, match=r"one\.qmd:6: still running after the time limit of 1 s"):
        book.shown()


def test_an_error_in_a_module_names_the_module(book):
    book.write("mine.py", "x = 1\ny = z\n")
    book.chapter(cell("import mine"))
    with pytest.raises(BookError, match=r"one\.qmd:6: NameError.*\(in mine\.py:2\)"):
        book.shown()


def test_chapters_cannot_affect_each_other(book):
    book.chapter(cell(PLOT, fig_alt="A") + "`{python} 'leak' in dir(np)`", "two")
    alone = book.shown(TWO)
    book.chapter(cell("np.leak = 1\ntheme_set(theme_dark())\nucla.blue = 'red'"))
    shutil.rmtree(book.root / ".econbook")
    assert book.shown(TWO) == alone


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n    print('x' * 100)",
        "while True:\n    try:\n        print('x' * 100)\n    except BaseException:\n        pass",
        "import sys\nwhile True:\n    print('x' * 100, file=sys.stderr)",
        "while True:\n    display('x' * 1000)",
        "list(range(10**6)).__repr__()",
    ],
)
def test_endless_output_is_refused_before_the_time_limit(shared_book, code):
    shared_book.chapter(cell(code))
    with pytest.raises(BookError, match=r"one\.qmd:6: the output is too large: the limit is 1 MB"):
        shared_book.shown()


def test_a_crowded_scatter_plot_stays_small(shared_book):
    points = "pd.DataFrame(np.random.default_rng(1).normal(size=(100_000, 2)), columns=['x', 'y'])"
    shared_book.chapter(cell(f"ggplot({points}, aes('x', 'y')) + geom_point()", fig_alt="A"))
    figure = shared_book.shown()
    assert "data:image/png" in figure
    assert len(figure) < 1_000_000


def test_a_figure_is_as_matplotlib_alone_draws_it(shared_book):
    plot = PLOT + " + facet_wrap('income > 20') + coord_fixed(0.02) + labs(title='T')"
    options = "verbose=False, metadata={'Date': None}"
    draw = f"import io\nsvg = io.StringIO()\n({plot}).save(svg, 'svg', {options})\n"
    undo = "from matplotlib.figure import Figure\nFigure.draw = Figure.draw.__wrapped__\n"
    shared_book.chapter(
        cell(f"{draw}ours = svg.getvalue()\n{undo}{draw}print(ours == svg.getvalue())")
    )
    assert '["True"' in shared_book.shown()


NEVER = cell("print(6 * 7001)")


@pytest.mark.parametrize(
    ("front", "folder", "html", "typst"),
    [
        ("eval: false", "", False, False),
        ("execute:\n  eval: false", "", False, False),
        ("execute:\n  enabled: false", "", False, False),
        ("format:\n  html:\n    execute:\n      eval: false", "", False, True),
        ("format:\n  typst:\n    eval: false", "", True, False),
        ("", "execute:\n  eval: false", False, False),
        ("eval: true", "eval: false", True, True),
        ("jupyter: python3", "", True, True),
    ],
)
def test_eval_is_honoured_wherever_quarto_reads_it(shared_book, front, folder, html, typst):
    shared_book.write("chapters/_metadata.yml", folder or "lang: en")
    shared_book.chapter(NEVER, front=front)
    try:
        # The engine would refuse the page if Quarto had resolved the options otherwise.
        assert ("42006" in shared_book.page()) == html
        assert ("42006" in shared_book.shown(to="typst")) == typst
    finally:
        (shared_book.root / "chapters/_metadata.yml").unlink()


@pytest.mark.parametrize(
    ("options", "step"),
    [({}, {"runs": False}), ({"eval": "false"}, {"runs": True}), ({}, {"code": "1"})],
)
def test_the_engine_refuses_what_python_misread(shared_book, options, step):
    shared_book.chapter(cell("print(6 * 7001)", **options))

    async def misread(build):
        job = build.jobs.page(ONE, await build.results(ONE, "html"))
        job.steps[ONE][-1] |= step
        await build.render(job)

    with pytest.raises(BookError, match=r"1-one\.qmd: Python and Quarto disagree"):
        shared_book.make(misread)


def test_a_warning_reaches_the_author_even_from_the_cache(book, capsys):
    book.chapter(cell("x = np.log(0)"))
    for _ in range(2):
        book.shown()
        assert "1-one.qmd:6: warning: RuntimeWarning: divide by zero" in capsys.readouterr().err
