"""A book of two short chapters, and the ways in which the tests drive it."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pypdfium2
import yaml
from lxml import html
from rendered import squeeze

from econbook.copies.new import new_book
from econbook.files import read_settings
from econbook.session import Session
from econbook.source.project import page_of

ECONBOOK = [sys.executable, "-m", "econbook"]
ONE, TWO = "chapters/1-one.qmd", "chapters/2-two.qmd"


def words(page):
    """The text of a page's main part."""
    main = html.fromstring(page).find(".//main")
    for repeated in main.xpath(".//*[@class='katex-html' or @class='contents']"):
        repeated.drop_tree()
    return " ".join(main.text_content().split())


class SmallBook:
    # Lines 1 to 4 of each chapter, so what a test writes starts on line 5.
    HEAD = "# {name} {{#sec-{name}}}\n\n{{{{< include _setup.qmd >}}}}\n\n"

    def __init__(self, root, loop=None, workers=None):
        self.root, self.loop, self.workers, self.session = root, loop, workers, None
        new_book(root)
        for path in (root / "chapters").glob("[!_]*.qmd"):
            path.unlink()
        self.write("index.qmd", "# Preface {.unnumbered}\n\nHello.\n")
        self.chapter("One.")
        self.chapter("Two.", "two")
        self.configure("book", chapters=["index.qmd", ONE, TWO], appendices=[])

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def chapter(self, text, name="one", front=""):
        front = f"---\n{front}\n---\n\n" if front else ""
        self.write(TWO if name == "two" else ONE, front + self.HEAD.format(name=name) + text + "\n")

    def configure(self, section=None, **settings):
        config = read_settings(self.root / "_quarto.yml")
        (config[section] if section else config).update(settings)
        self.write("_quarto.yml", yaml.safe_dump(config, sort_keys=False))

    # In this process, which spares the start of Python and of Quarto.

    def _session(self):
        session = Session(self.root)
        session.tools.workers = self.workers
        return session

    def make(self, want):
        self.session = self.session or self._session()
        return self.loop.run(self.session.make(want))

    def close(self):
        if self.session:
            self.session.tools.katex.close()
            self.loop.run(self.session.tools.renderer.close())

    def shown(self, name=ONE, to="html"):
        """What a chapter's steps give in a new build, as JSON."""
        results = self.loop.run(self._session().make(lambda build: build.results(name, to)))
        return json.dumps(results.outputs, ensure_ascii=False)

    def content(self, file):
        return self.session.tools.cache.path(file).read_bytes()

    def page(self, name=ONE):
        return self.content(self.make(lambda build: build.page(name))[page_of(name)]).decode()

    def pdf(self):
        (file,) = self.make(lambda build: build.pdf()).values()
        return pdf_text(self.content(file))

    # As a user would.

    def start(self, *arguments, program=ECONBOOK, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        return subprocess.Popen([*program, *arguments], cwd=self.root, encoding="utf-8", **options)

    def run(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        log = process.communicate()[0]
        assert process.returncode == status, log
        assert "Traceback" not in log
        return log

    def text(self, page="1-one", site="_book"):
        return words(self.read(f"{site}/chapters/{page}.html"))

    def output(self, site="_book"):
        paths = [path for path in (self.root / site).rglob("*") if path.is_file()]
        return {path.relative_to(self.root / site).as_posix(): path.read_bytes() for path in paths}

    @contextmanager
    def preview(self, *arguments, **options):
        server = self.start("preview", "--port=0", *(arguments or ["--no-browser"]), **options)
        try:
            address = next(line for line in server.stdout if "previewing at" in line).split()[2]
            yield Preview(address, psutil.Process(server.pid))
        finally:
            server.send_signal(signal.SIGINT)
            log = server.communicate(timeout=60)[0]
        assert "Traceback" not in log, log


class Preview:
    def __init__(self, address, process):
        self.address, self.process = address, process

    def get(self, path="chapters/1-one.html", **headers):
        request = Request(self.address + path, headers=headers)
        try:
            reply = build_opener(ProxyHandler({})).open(request, timeout=100)
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read()

    def state(self, path="chapters/1-one.html"):
        return json.loads(self.get(f".state?/{path}")[1])

    def words(self, path="chapters/1-one.html"):
        status, page = self.get(path)
        assert status == 200, self.state(path)
        return words(page.decode())


def pdf_text(content):
    pages = pypdfium2.PdfDocument(content)
    return squeeze("".join(page.get_textpage().get_text_range() for page in pages))


def processes_in(folder):
    found = psutil.process_iter(["cwd", "cmdline", "status"])
    return [p.info for p in found if (p.info["cwd"] or "").startswith(str(folder))]
