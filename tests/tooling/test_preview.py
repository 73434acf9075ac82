import signal
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from cells import MEAN, cell


@pytest.fixture
def preview(book):
    book.chapter("See @eq-b.\n\n" + MEAN)
    book.chapter("$$b$$ {#eq-b}", "two")
    server = book.start("preview", "--no-browser", "--port=0")
    address = next(line for line in server.stdout if "previewing at" in line).split()[2]

    def get(path="chapters/1-one.html", **headers):
        try:
            reply = build_opener(ProxyHandler({})).open(Request(address + path, headers=headers))
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode()

    get.process = psutil.Process(server.pid)
    yield get
    children = get.process.children(recursive=True)
    server.send_signal(signal.SIGINT)
    assert "Traceback" not in server.communicate(timeout=60)[0]
    assert [p for p in children if p.is_running() and p.status() != "zombie"] == []


def test_preview_follows_edit_after_edit_and_survives_an_error(book, preview):
    assert "The mean is 283.57" in preview()[1]
    version = preview(".version")[1]
    assert preview(f".version?{version}")[1] == version

    book.replace("data/food.csv", "115.22", "515.22")
    assert preview(f".version?{version}")[1] != version
    assert "515.22" in preview("data/food.csv")[1]
    assert "The mean is 293.57" in preview()[1]

    book.replace("chapters/1-one.qmd", "See", cell("1 / 0 < 1") + "See")
    status, page = preview()
    assert status == 500
    assert "chapters/1-one.qmd:6: ZeroDivisionError" in page

    book.replace("chapters/1-one.qmd", "1 / 0 < 1", "print(ucla.mine)")
    book.replace("_setup.py", "load = ", "ucla.mine = 6 * 7001\nload = ")
    assert "42006" in preview()[1]

    assert "<span>2.1</span>" in preview()[1]
    book.chapter("$$a$$ {#eq-a}\n\n$$b$$ {#eq-b}", "two")
    assert "<span>2.2</span>" in preview()[1]
    assert "293.57" in preview("notebooks/1-one.ipynb")[1]

    book.write("chapters/0-new.qmd", "# New\n\nAdded.\n")
    book.configure("book", chapters=["index.qmd", "chapters/0-new.qmd", *book.names()])
    assert "<span>3.2</span>" in preview()[1]
    assert "Added." in preview("chapters/0-new.html")[1]


def test_preview_is_for_this_computer_only(preview):
    listening = [c.laddr.ip for c in preview.process.net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert preview(Host="book.example")[0] == 403
