"""A chapter runs again when anything that it read has changed, and only then."""

import os
import shutil
import sys

import pytest
from cells import MEAN, cell
from small_book import ONE, TWO

from econbook.errors import BookError
from econbook.source import snapshot

THREE = "chapters/3-three.qmd"


def executed(book, capsys, name=ONE):
    capsys.readouterr()
    shown = book.shown(name)
    return "executed" in capsys.readouterr().err, shown


@pytest.mark.parametrize(
    ("name", "old", "new", "shown"),
    [
        (ONE, "x = 1", "x = 7001", "7001"),
        (ONE, "x + 1", "x + 7001", "7002"),
        ("chapters/_part.qmd", "y = 2", "y = 7003", "7003"),
        ("mine.py", "z = 3000", "z = 7004", "7004"),
        ("_setup.py", "ucla = apply_brand(ROOT)", "ucla = apply_brand(ROOT); print(7006)", "7006"),
        ("_brand.yml", "#2774AE", "#700700", "#700700"),
        ("data/food.csv", "115.22", "515.22", "293.57"),
    ],
)
def test_no_input_goes_stale(book, name, old, new, shown):
    book.write("chapters/_part.qmd", cell("y = 2"))
    book.write("mine.py", "z = 3000\n")
    listings = "```\n{{< include ../mine.py >}}\n{{< include ../data/food.csv >}}\n```\n\n"
    code = cell("import mine\nx = 1\nprint(x, y, mine.z, ucla.blue)")
    book.chapter("{{< include _part.qmd >}}\n\n" + listings + code + "`{python} x + 1` " + MEAN)
    assert shown not in book.shown()
    book.replace(name, old, new)
    assert shown in book.shown()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("chapters/1-one_files/v.txt", "open(NAME).read()"),
        ("#v.txt", "open(NAME).read()"),
        (".hidden/v.txt", "open(NAME).read()"),
        ("docs/v.md", "open(NAME).read()"),
        ("../outside.txt", "open(NAME).read()"),
        ("_extensions/econbook/v.css", "np.loadtxt(NAME)"),
        ("v.txt", "os.path.getsize(NAME) + 6997"),
        (
            "v.txt",
            "subprocess.check_output([sys.executable, '-c', f'print(open({NAME!r}).read())'])",
        ),
        ("v.txt", "etree.parse(NAME, etree.HTMLParser()).xpath('string()')"),
    ],
)
def test_a_file_is_an_input_wherever_it_is_and_however_it_is_read(book, capsys, name, code):
    imports = "import os, subprocess, sys\n" + "from lxml import etree\n" * ("etree" in code)
    book.write(name, "1")
    book.chapter(cell(f"{imports}NAME = {name!r}\nprint({code})"))
    assert "7001" not in book.shown()
    assert not executed(book, capsys)[0]
    book.write(name, "7001")
    assert "7001" in book.shown()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("new/7001.txt", "import glob\nprint(glob.glob('new/*'))"),
        ("new.txt", "from pathlib import Path\nprint(7000 + Path('new.txt').exists())"),
        ("new.py", "try:\n    import new\n    print(7001)\nexcept ImportError:\n    pass"),
    ],
)
def test_a_file_that_appears_is_noticed(book, name, code):
    book.chapter(cell(code))
    assert "7001" not in book.shown()
    book.write(name, "")
    assert "7001" in book.shown()


def test_a_variable_that_a_cell_reads_is_an_input(book):
    book.chapter(cell("import os\nprint(os.getenv('TERM_OF_YEAR'))"))
    for term in ("fall", "spring"):
        log = book.run("results", f"--file={ONE}", env=os.environ | {"TERM_OF_YEAR": term})
        assert term in log


def test_a_new_package_version_executes_again(book, capsys, tmp_path, monkeypatch):
    book.shown()
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    (tmp_path / "extra-1.1.dist-info").mkdir()
    assert executed(book, capsys)[0]


def test_what_no_chapter_reads_executes_nothing_and_is_never_opened(book, capsys):
    book.chapter(MEAN)
    first = book.shown()
    book.chapter("A new opening.\n\n" + MEAN)
    book.chapter(cell("1 + 1"), "two")
    book.replace("_extensions/econbook/html/theme.scss", "780px", "800px")
    book.replace("data/wage1.csv", "3.1", "3.2")
    unused = ["README.md", "tests/test_a.py", "scratch.py", "video.mp4", "chapters/draft.qmd"]
    for name in unused:
        (book.root / name).parent.mkdir(exist_ok=True)
        (book.root / name).write_bytes(b"\xff\xfe")
    assert executed(book, capsys) == (False, first)
    book.page()
    assert set(unused).isdisjoint(book.session.snapshot.seen)
    assert snapshot.EVERY_FILE not in book.session.snapshot.seen


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"283.57", b"999.99")]
)
def test_a_damaged_cache_is_rebuilt(shared_book, damage):
    shared_book.chapter(MEAN)
    first = shared_book.page()
    for path in (shared_book.root / ".econbook").glob("*/*"):
        path.write_bytes(damage(path.read_bytes()))
    shared_book.session.snapshot.expire()
    assert shared_book.page() == first


def relay(book, *steps):
    """Three chapters. The first is slow, so that the others are tempted to run ahead of it."""
    book.configure("book", chapters=["index.qmd", ONE, TWO, THREE])
    for name, code in zip([ONE, TWO, THREE], steps, strict=True):
        pause = "time.sleep(0.5)\n" * (name == ONE)
        book.write(
            name, "# A\n\n" + cell(f"import time\nfrom pathlib import Path as P\n{pause}{code}")
        )


def test_chapters_that_pass_files_along_agree_after_each_edit(book, capsys):
    relay(
        book,
        "P('clean.txt').write_text(P('raw.txt').read_text() + '0')",
        "out = open('fit.txt', 'w')\nout.write(P('clean.txt').read_text() + '5')",
        "print(P('fit.txt').read_text())",
    )
    for raw in ("71", "82"):
        book.write("raw.txt", raw)
        assert f"{raw}05" in book.shown(THREE)
    assert not executed(book, capsys, THREE)[0]
    (book.root / "clean.txt").unlink()
    book.write("fit.txt", "tampered with")
    assert "8205" in book.shown(THREE)


def test_a_file_that_two_chapters_write_is_read_in_the_books_order(book):
    relay(
        book, "P('t').write_text('7001')", "print(P('t').read_text())", "P('t').write_text('8002')"
    )

    async def second(build):
        await build.results(THREE, "html")
        return str((await build.results(TWO, "html")).outputs)

    for _ in range(2):
        shutil.rmtree(book.root / ".econbook", ignore_errors=True)
        assert "7001" in book.make(second)
        book.session = None


def test_a_file_that_a_later_chapter_writes_settles_or_is_named(book):
    async def first(build):
        await build.results(THREE, "html")
        return str((await build.results(ONE, "html")).outputs)

    book.write("t", "old")
    relay(book, "print(P('t').read_text())", "1", "P('t').write_text('7001')")
    assert "7001" in book.make(first)
    relay(
        book,
        "P('u').write_text(P('t').read_text() + '1')",
        "1",
        "P('t').write_text(P('u').read_text())",
    )
    with pytest.raises(BookError, match=r"^t keeps changing"):
        book.make(first)


def test_a_file_saved_during_a_build_is_built_too(book):
    book.write("v.txt", "old")
    book.chapter(cell("print(open('v.txt').read())"))
    saves = iter(["7001"])

    async def save_midway(build):
        results = await build.results(ONE, "html")
        for text in saves:
            book.write("v.txt", text)
        return str(results.outputs)

    assert "7001" in book.make(save_midway)
