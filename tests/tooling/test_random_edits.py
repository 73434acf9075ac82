"""After any edits, the preview and a rebuild show what a cold build would.

Each page is held to numbers that the test works out for itself after every edit, and at the end to
the bytes of a cold build. ECONBOOK_SEEDS="3 4 5" tries other sequences.
"""

import copy
import os
import random
import re
import shutil
from dataclasses import dataclass, field

import pytest
from cells import cell
from small_book import pdf_text

from econbook.source.project import page_of

SEEDS = os.environ.get("ECONBOOK_SEEDS", "1").split()
FAULTS = [cell("1 / 0"), "An unclosed $x.", "See @eq-nowhere.", "$\\nosuch$"]


@dataclass
class Chapter:
    labels: list[str] = field(default_factory=list)
    cited: list[str] = field(default_factory=list)
    prose: int = 0
    factor: int = 1
    fault: str = ""


class Author:
    def __init__(self, book, seed):
        self.book, self.random, self.count, self.datum = book, random.Random(seed), 0, 7
        self.chapters = {}
        for _ in range(2):
            self.add_chapter()
            self.add_label()

    def fresh(self):
        self.count += 1
        return self.count

    def any_chapter(self):
        return self.random.choice(list(self.chapters.values()))

    def numbers(self):
        return {
            label: f"{place}.{number}"
            for place, chapter in enumerate(self.chapters.values(), 1)
            for number, label in enumerate(chapter.labels, 1)
        }

    def put(self, label):
        labels = self.any_chapter().labels
        labels.insert(self.random.randint(0, len(labels)), label)

    def take(self):
        label = self.random.choice(list(self.numbers()))
        next(c for c in self.chapters.values() if label in c.labels).labels.remove(label)
        return label

    def edit_prose(self):
        self.any_chapter().prose = self.fresh()

    def edit_code(self):
        self.any_chapter().factor = self.fresh()

    def edit_data(self):
        self.datum = self.fresh()

    def add_label(self):
        self.put(label := f"eq-{self.fresh()}")
        self.any_chapter().cited.append(label)

    def move_label(self):
        self.put(self.take())

    def remove_label(self):
        self.take()
        self.add_label()

    def add_chapter(self):
        self.chapters[f"chapters/{self.fresh()}-c.qmd"] = Chapter()
        self.move_chapter()

    def move_chapter(self):
        first, *rest = self.chapters.items()
        rest.insert(self.random.randint(min(1, len(rest)), len(rest)), first)
        self.chapters = dict(rest)

    def remove_chapter(self):
        del self.chapters[self.random.choice(list(self.chapters))]
        self.add_label()

    def break_chapter(self):
        self.any_chapter().fault = self.random.choice(FAULTS)

    def mend(self):
        for chapter in self.chapters.values():
            chapter.fault = ""
            chapter.cited = [label for label in chapter.cited if label in self.numbers()]

    def edits(self):
        """Each kind of edit once, in any order that leaves the book a chapter."""
        kinds = [self.edit_prose, self.edit_code, self.edit_data, self.add_label, self.move_label]
        kinds += [self.remove_label, self.add_chapter, self.move_chapter, self.remove_chapter]
        kinds += [self.break_chapter, self.mend]
        return [*self.random.sample(kinds, len(kinds)), self.mend]

    def save(self):
        self.book.write("datum.txt", str(self.datum))
        self.book.configure("book", chapters=["index.qmd", *self.chapters])
        for name, chapter in self.chapters.items():
            code = cell(f"int(open('datum.txt').read()) * {chapter.factor}", echo="false")
            parts = [f"# Chapter {name[9:-6]}", f"Draft {chapter.prose} gives", code, chapter.fault]
            parts += [f"See @{label}." for label in chapter.cited]
            parts += [f"$$x$$ {{#{label}}}" for label in chapter.labels]
            self.book.write(name, "\n\n".join(parts) + "\n")

    def is_broken(self, chapter):
        return bool(chapter.fault or set(chapter.cited) - self.numbers().keys())

    def pattern(self, chapter):
        """A reference into a broken chapter may lack its number, but never has a wrong one."""
        unsure = [
            k for other in self.chapters.values() if self.is_broken(other) for k in other.labels
        ]
        numbers = {k: re.escape(n) + r"|\?" * (k in unsure) for k, n in self.numbers().items()}
        text = f"Draft {chapter.prose} gives {self.datum * chapter.factor}"
        return text + "".join(rf" See Equation ({numbers[label]})\." for label in chapter.cited)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_sequence_of_edits(book, tmp_path, seed):
    author = Author(book, seed)
    author.save()
    with book.preview() as preview:
        for step, edit in enumerate(author.edits()):
            edit()
            author.save()
            for name, chapter in author.random.sample(
                [*author.chapters.items()], len(author.chapters)
            ):
                if author.is_broken(chapter):
                    assert preview.state(page_of(name))["error"].startswith(name), edit
                else:
                    assert re.search(author.pattern(chapter), preview.words(page_of(name))), edit
            if step % 4 == 0:
                broken = any(map(author.is_broken, author.chapters.values()))
                book.run("build", status=int(broken))
        book.run("build")

        cold = copy.copy(book)
        ignored = shutil.ignore_patterns("_book", ".econbook")
        cold.root = shutil.copytree(book.root, tmp_path / "cold", ignore=ignored)
        cold.run("build")
        rebuilt, expected = book.output(), cold.output()
        assert [n for n in rebuilt | expected if rebuilt.get(n) != expected.get(n)] == []
        for name, chapter in author.chapters.items():
            pattern = author.pattern(chapter).replace(" ", "")
            assert re.search(pattern, pdf_text(expected["econbook.pdf"]))
            shown = re.sub(
                rb'<script src="/.client.js".*?</script>', b"", preview.get(page_of(name))[1]
            )
            assert shown == expected[page_of(name)]
        for name in (name for name in expected if name.endswith(("search.js", "targets.js"))):
            assert preview.get(name)[1] == expected[name]
