import os
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from cells import MEAN, cell
from rendered import ROOT
from small_book import ONE, TWO

SECOND = "chapters/2-two.html"


@pytest.fixture(scope="module")
def server(shared_book):
    with shared_book.preview() as preview:
        yield preview
        children = preview.process.children(recursive=True)
    assert psutil.wait_procs(children, timeout=10)[1] == []


@pytest.fixture
def book(shared_book):
    shared_book.configure("book", chapters=["index.qmd", ONE, TWO])
    shared_book.chapter("See @eq-b.\n\n" + MEAN)
    shared_book.chapter("$$b$$ {#eq-b}", "two")
    return shared_book


def test_preview_is_for_this_computer_only(server):
    listening = [c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert server.get(Host="book.example")[0] == 403


def test_only_an_input_makes_a_new_version_and_every_kind_of_file_follows_it(book, server):
    assert "The mean is 283.57" in server.words()
    version = server.get(".version")[1].decode()
    book.write("README.md", "Unread.")
    assert server.get(f".version?{version}")[1].decode() == version

    book.replace("data/food.csv", "115.22", "515.22")
    assert server.get(f".version?{version}")[1].decode() != version
    assert b"515.22" in server.get("data/food.csv")[1]
    assert b"293.57" in server.get("notebooks/1-one.ipynb")[1]
    assert b"293.57" in server.get("chapters/1-one_files/search.js")[1]
    assert server.get("data/dictionary.yml")[0] == server.get("_setup.py")[0] == 404


def test_a_broken_chapter_shows_its_last_page_and_blocks_no_other(book, server):
    server.words(), server.words(SECOND)
    book.chapter("$$b$$ {#eq-b}\n\n" + cell("1 / 0"), "two")
    status, page = server.get(SECOND)
    assert (status, b'id="eq-b"' in page) == (500, True)
    assert server.state(SECOND)["error"] == f"{TWO}:8: ZeroDivisionError: division by zero"
    assert "See Equation 2.1." in server.words()
    indexes = [server.get(f"chapters/{stem}_files/search.js")[0] for stem in ("1-one", "2-two")]
    assert indexes == [200, 500]

    # Now the equation's number cannot be known, and the old one would be wrong.
    book.chapter("$$a$$ {#eq-a}\n\n$$b$$ {#eq-b}\n\n" + cell("1 / 0"), "two")
    assert "See Equation ?." in server.words()
    assert "ZeroDivisionError" in server.state()["notices"][0]


def test_a_label_may_be_cited_first_and_defined_later_but_not_twice(book, server):
    book.chapter("## New\n\nSee @eq-c.")
    assert server.state()["error"] == f"{ONE}:7: unresolved cross-reference @eq-c"
    assert server.get("index.html")[0] == 200
    book.chapter("$$c$$ {#eq-c}", "two")
    assert "See Equation 2.1." in server.words()
    book.write("index.qmd", "# Preface {.unnumbered}\n\n$$c$$ {#eq-c}\n")
    assert "duplicate label 'eq-c'" in server.state(SECOND)["error"]
    assert "Equation 1" not in server.words()
    book.write("index.qmd", "# Preface {.unnumbered}\n")


def test_what_is_removed_is_no_longer_served(book, server):
    shutil.copy(ROOT / "docs/page.png", book.root / "chapters/a.png")
    book.chapter('![A](a.png){fig-alt="A"}')
    assert server.get("chapters/a.png")[0] == server.get(SECOND)[0] == 200
    (book.root / "chapters/a.png").unlink()
    book.configure("book", chapters=["index.qmd", ONE])
    assert server.get("chapters/a.png")[0] == server.get(SECOND)[0] == 404
    assert "there is no file a.png" in server.state()["error"]


def test_half_typed_settings_show_as_an_error(book, server):
    server.words()
    settings = book.read("_quarto.yml")
    for broken in ("book:\n  chapters:\n", "book: [", "project: 3"):
        book.write("_quarto.yml", broken)
        assert server.state()["error"].startswith("_quarto.yml")
    book.write("_quarto.yml", settings)
    assert "The mean is" in server.words()


def test_an_endless_loop_blocks_neither_its_fix_nor_a_later_chapter(book, server, tmp_path):
    started = tmp_path / "started"
    book.chapter(cell(f"import time\nopen({str(started)!r}, 'w')\nwhile True:\n    time.sleep(1)"))
    book.chapter("Readable.", "two")
    with ThreadPoolExecutor() as requests:
        waiting = requests.submit(server.words)
        assert "Readable." in server.words(SECOND)
        assert started.exists()
        book.chapter("Mended.")
        assert "Mended." in waiting.result()


@pytest.mark.parametrize(
    "write",
    ["open('log.txt', 'a').write(now)", "subprocess.run(f'echo {now} > out.txt', shell=True)"],
)
def test_a_cell_that_writes_a_file_comes_to_rest(book, server, write):
    book.chapter(cell(f"import subprocess, time\nnow = str(time.time())\n{write}\nnow"))
    first, version = server.state(), server.get(".version")[1].decode()
    assert server.get(f".version?{version}")[1].decode() == version
    assert server.state() == first
    assert first["error"] is None


def test_stopping_the_preview_leaves_the_browser_that_it_opened(book, tmp_path):
    noted = tmp_path / "pid"
    code = f"import os, time; open('{noted}', 'w').write(str(os.getpid())); time.sleep(30)"
    browser = f'"{sys.executable}" -c "{code}" %s'
    options = {"env": os.environ | {"BROWSER": browser}, "start_new_session": True}
    with book.preview("--port=0", **options) as preview:
        deadline = time.monotonic() + 60
        while not (noted.exists() and noted.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        os.killpg(preview.process.pid, signal.SIGINT)  # as Ctrl+C does
        time.sleep(0.5)
    opened = psutil.Process(int(noted.read_text()))
    assert opened.status() != psutil.STATUS_ZOMBIE
    opened.kill()
