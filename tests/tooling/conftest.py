import subprocess
import sys

import pytest
import yaml

from econbook.build.execute import Executor
from econbook.build.links import read_page
from econbook.build.project import Project
from econbook.build.scaffold import new_book
from econbook.build.source import read_book
from econbook.files import read_settings

ECONBOOK = [sys.executable, "-m", "econbook"]


class SmallBook:
    """The book's settings, styles and data around two short chapters."""

    # Lines 1 to 4 of each chapter, so what a test writes starts on line 5.
    HEAD = "# {name} {{#sec-{name}}}\n\n{{{{< include _setup.qmd >}}}}\n\n"

    def __init__(self, root):
        self.root = root
        new_book(root)
        for path in (root / "chapters").glob("[!_]*.qmd"):
            path.unlink()
        self.write("index.qmd", "# Preface {.unnumbered}\n\nHello.\n")
        self.chapter("One.")
        self.chapter("Two.", "two")
        self.configure("book", chapters=["index.qmd", *self.names()], appendices=[])

    def names(self):
        return ["chapters/1-one.qmd", "chapters/2-two.qmd"]

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def replace(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def chapter(self, text, name="one"):
        self.write(self.names()[name == "two"], self.HEAD.format(name=name) + text + "\n")

    def configure(self, section, **settings):
        config = read_settings(self.root / "_quarto.yml")
        config[section].update(settings)
        self.write("_quarto.yml", yaml.safe_dump(config, sort_keys=False))

    def results(self, number=1):
        project = Project(self.root)
        documents = read_book(project)
        return Executor(project, documents).results(documents[number])

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        return subprocess.Popen([*ECONBOOK, *arguments], cwd=self.root, text=True, **options)

    def run(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        log = process.communicate()[0]
        assert process.returncode == status, log
        return log

    def text(self, page="1-one", site="_book"):
        main = read_page(self.root / site / "chapters" / f"{page}.html").find(".//main")
        return " ".join(main.text_content().split())

    def output(self):
        site = self.root / "_book"
        return {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()}


@pytest.fixture
def book(tmp_path):
    return SmallBook(tmp_path / "mon livre é")


@pytest.fixture(scope="module")
def shared_book(tmp_path_factory):
    return SmallBook(tmp_path_factory.mktemp("shared") / "mon livre é")
