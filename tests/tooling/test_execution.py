import json
import sys

import pytest
from cells import MEAN, PLOT, cell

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
        (cell("raise SystemExit"), "6: SystemExit"),
    ],
)
def test_failure_gives_file_line_and_cause(shared_book, text, message):
    shared_book.chapter(text)
    with pytest.raises(BookError, match=r"^chapters/1-one\.qmd:\d") as error:
        shared_book.results()
    assert message in str(error.value)


def test_a_cell_is_held_to_the_time_limit(book):
    book.configure("econbook", **{"cell-timeout": 3})
    book.chapter(cell("while True:\n    pass"))
    with pytest.raises(BookError, match=r"one\.qmd:6: still running after the time limit of 3 s"):
        book.results()


def test_an_error_in_a_module_names_the_module(book):
    book.write("mine.py", "x = 1\ny = z\n")
    book.chapter(cell("import mine"))
    with pytest.raises(BookError, match=r"one\.qmd:6: NameError.*\(in mine\.py:2\)"):
        book.results()


def test_chapters_cannot_affect_each_other(book):
    book.chapter(cell(PLOT, fig_alt="A") + "`{python} 'leak' in dir(np)`", "two")
    alone = book.results(2)
    book.chapter(cell("np.leak = 1\ntheme_set(theme_dark())\nucla.blue = 'red'"))
    book.write("forget.txt", "Any new file empties the cache.")
    book.results(1)
    assert book.results(2) == alone


def executed(book, capsys):
    capsys.readouterr()
    results = book.results()
    return "executed" in capsys.readouterr().err, results


@pytest.mark.parametrize(
    ("name", "old", "new", "shown"),
    [
        ("chapters/1-one.qmd", "x = 1", "x = 7001", "7001"),
        ("chapters/1-one.qmd", "x + 1", "x + 7001", "7002"),
        ("chapters/_part.qmd", "y = 2", "y = 7003", "7003"),
        ("mine.py", "z = 3000", "z = 7004", "7004"),
        ("notes/a.txt", "four", "7005", "7005"),
        ("_setup.py", "ucla = apply_brand(ROOT)", "ucla = apply_brand(ROOT); print(7006)", "7006"),
        ("_brand.yml", "#2774AE", "#700700", "#700700"),
        ("data/food.csv", "115.22", "515.22", "293.57"),
    ],
)
def test_no_input_goes_stale(book, capsys, name, old, new, shown):
    book.write("chapters/_part.qmd", cell("y = 2"))
    book.write("mine.py", "z = 3000\n")
    book.write("notes/a.txt", "four")
    code = "import mine\nx = 1\nprint(x, y, mine.z, open('notes/a.txt').read(), ucla.blue)"
    book.chapter("{{< include _part.qmd >}}\n\n" + cell(code) + "`{python} x + 1` " + MEAN)
    assert shown not in executed(book, capsys)[1]
    book.replace(name, old, new)
    outputs = [step["outputs"] for step in json.loads(book.results())["steps"]]
    assert shown in json.dumps(outputs)


def test_a_new_package_version_executes_again(book, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    (tmp_path / "extra-1.0.dist-info").mkdir()
    book.results()
    (tmp_path / "extra-1.0.dist-info").rename(tmp_path / "extra-1.1.dist-info")
    assert executed(book, capsys)[0]


def test_prose_styles_and_other_chapters_execute_nothing(book, capsys):
    book.chapter(MEAN)
    first = book.results()
    book.chapter("A new opening.\n\n" + MEAN)
    book.chapter(cell("1 + 1"), "two")
    book.replace("_extensions/econbook/html/theme.scss", "780px", "800px")
    assert executed(book, capsys) == (False, first)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"283.57", b"999.99")]
)
def test_a_damaged_cache_is_rebuilt(book, capsys, damage):
    book.chapter(MEAN)
    first = book.results()
    (stored,) = (book.root / ".econbook/results").rglob("*.json")
    stored.write_bytes(damage(stored.read_bytes()))
    assert executed(book, capsys) == (True, first)


def test_a_warning_reaches_the_author_even_from_the_cache(book, capsys):
    book.chapter(cell("x = np.log(0)"))
    for _ in range(2):
        book.results()
        assert "1-one.qmd:6: warning: RuntimeWarning: divide by zero" in capsys.readouterr().err
