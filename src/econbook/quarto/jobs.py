"""What Quarto is given to render one page, or one chapter of the PDF.

It sees the settings, that one document, and of the others only their titles. So the files of a
job are all that its result can depend on, and their digests are its key in the cache.
"""

import os
import re
from datetime import date
from functools import cached_property
from pathlib import Path

import yaml

from econbook.cache import Cache, Tree, digest
from econbook.execute.results import Results
from econbook.quarto import page, typst
from econbook.quarto.resident import Job
from econbook.quarto.stage import OUTPUT
from econbook.source.book import Book, as_label
from econbook.source.document import FRONT_MATTER
from econbook.source.glossary import Glossary
from econbook.source.mentions import document_files, shared_files
from econbook.source.project import MANIFEST, page_of
from econbook.source.prose import citations_in
from econbook.source.settings import Settings, format_options, merge

# What the pipeline does itself, once for the whole book.
NOT_STAGED = ("pre-render", "post-render", "resources", "output-dir")
# The front matter that shows outside its own page: in the menu, and under the title in the PDF.
TITLE_BLOCK = ("title", "subtitle", "author", "authors", "date", "abstract", "draft")
FIRST_HEADING = re.compile(r"^#+\s.*|^.+\n[=-]+[ \t]*$", re.MULTILINE)
ELSEWHERE, SHORTCUTS = "_econbook/elsewhere.lua", "_econbook/shortcuts.lua"
TEMPLATE = "_econbook/chapter.typ"
GLOSSARY = "_econbook/glossary.md"


class Jobs:
    def __init__(self, book: Book, cache: Cache) -> None:
        self.book, self.project, self.cache = book, book.project, cache
        self.glossary = Glossary(book)
        self._files: dict[tuple[str, str], Tree] = {}

    @cached_property
    def shared(self) -> Tree:
        return self.copies(shared_files(self.project))

    def _shared_for(self, to: str) -> Tree:
        contributed = self.project.extension["contributes"]
        contributed = contributed | {"project": _staged(contributed["project"], to)}
        manifest = self._yaml(self.project.extension | {"contributes": contributed})
        filters = {
            name: Path(__file__).with_name(Path(name).name) for name in (ELSEWHERE, SHORTCUTS)
        }
        ours = {name: self.cache.add_file(path) for name, path in filters.items()}
        return self.shared | ours | {MANIFEST: manifest}

    @cached_property
    def _paper(self) -> Tree:
        return self._shared_for("typst") | {TEMPLATE: self.cache.add(typst.CHAPTER_TEMPLATE)}

    @cached_property
    def titles(self) -> Tree:
        # Quarto links citations to the page that holds the bibliography.
        refs = {True: "\n::: {#refs}\n:::\n", False: ""}
        return {
            name: self.cache.add(self._title(name) + refs[prose.holds_bibliography])
            for name, prose in self.book.prose.items()
        }

    @cached_property
    def _site(self) -> Tree:
        return self._shared_for("html") | self.titles | self._config("html", {})

    def page(self, name: str, results: Results) -> Job:
        own = self.files_of(name, results) | self._glossary(name)
        if self.book.prose[name].holds_bibliography:
            own |= self._config("html", self._all_works())
        reader = page.Reader(page_of(name))
        return Job(
            names=[name],
            task=f"rendering {name}",
            to="html",
            base=self._site,
            own=own,
            steps={name: results.for_engine()},
            profiles=self.project.profiles,
            surroundings=self._surroundings(name),
            harvest=reader.harvest,
            after_pandoc=reader.set_aside,
            input=name,
        )

    def numbering(self, name: str, results: Results) -> str:
        """A key for the numbers of a page's labels, which outlast an edit of data or styles."""
        files = self._site | self.files_of(name, results)
        kept = (".qmd", ".md", ".yml", ".yaml", ".lua", ".js")
        texts = {file: content for file, content in files.items() if file.endswith(kept)}
        return digest(texts, self.book.documents[name].texts, results.shape, self.project.profiles)

    def chapters(self, batch: dict[str, Results]) -> Job:
        """A book of just these chapters, as Typst."""
        names, home = list(batch), self.project.documents[0]
        cited = [mark.name for name in names for mark in self.book.prose[name].citations]
        cited += [key for results in batch.values() for key in citations_in(results.printed)]
        labels = sorted({as_label(key) for key in cited if self.book.is_reference(key)})
        elsewhere = [label for label in labels if set(self.book.owners(label)) - batch.keys()]
        bibliography = any(self.book.prose[name].holds_bibliography for name in names)
        settings = {
            "econbook": {
                "file": f"{digest(names)[:8]}-",
                "elsewhere": {key: self.book.chapter_labels.get(key, "other") for key in elsewhere},
            },
            "filters": [{"at": "pre-ast", "path": ELSEWHERE}],
            "format": {"typst": {"output-ext": "typ", "keep-typ": True, "template": TEMPLATE}},
            "suppress-bibliography": not bibliography,
        }
        lists = {
            "chapters": [n for n in self.project.chapters if n in batch or n == home],
            "appendices": [n for n in names if n not in self.project.chapters] or None,
        }
        # The book's citations come first, unprinted, for a style may number them in their order.
        cites = bibliography or not all(map(self.book.is_reference, cited))
        lead = " ".join(f"[@{key}]" for key in self.book.works_cited) if cites else ""
        own = {home: self.cache.add("# Home\n"), **self._config("typst", settings, lists)}
        for name, results in batch.items():
            text = self.book.documents[name].texts[name]
            start = front.end() if (front := FRONT_MATTER.match(text)) else 0
            text = f"{text[:start]}\n{lead}\n\n{typst.marked(name, text[start:])}"
            own |= self.files_of(name, results) | {name: self.cache.add(text)}
            own |= self._glossary(name)
        return Job(
            names=names,
            task=f"converting {', '.join(names)} for the PDF",
            to="typst",
            base=self._paper,
            own=own,
            steps={name: results.for_engine() for name, results in batch.items()},
            profiles=self.project.profiles,
            surroundings=[self._surroundings(name) for name in names],
            harvest=typst.harvest,
        )

    def frame(self) -> Job:
        """The whole PDF as Typst, with nothing yet between the marks of each chapter's text."""
        options = {"output-ext": "typ", "include-in-header": [{"text": typst.DEFINITIONS}]}
        settings: Settings = {"format": {"typst": options}}
        # Without a place of its own, the bibliography follows the last chapter.
        if not any(prose.holds_bibliography for prose in self.book.prose.values()):
            settings |= self._all_works()
        titles = {
            name: self.cache.add(f"{self._title(name)}\n{typst.marked(name, '')}")
            for name in self.project.documents
        }
        return Job(
            names=[],
            task="laying out the PDF",
            to="typst",
            base=self._paper,
            own=titles | self._config("typst", settings),
            steps={},
            profiles=self.project.profiles,
            surroundings=self._surroundings(self.project.documents[0]),
            harvest=typst.harvest,
        )

    def files_of(self, name: str, results: Results) -> Tree:
        if (name, results.printed) not in self._files:
            document = self.book.documents[name]
            texts = {file: self.cache.add(text) for file, text in document.texts.items()}
            others = self.copies(document_files(self.project, document, results.printed))
            self._files[name, results.printed] = others | texts
        return self._files[name, results.printed].copy()

    def glossary_of(self, name: str) -> str:
        wanted = any(label.name == "glossary" for label in self.book.prose[name].labels)
        return f"{self.glossary.markdown()}\n" if wanted else ""

    def _glossary(self, name: str) -> Tree:
        return {GLOSSARY: self.cache.add(text)} if (text := self.glossary_of(name)) else {}

    def _title(self, name: str) -> str:
        document = self.book.documents[name]
        front = {key: value for key, value in document.front_matter.items() if key in TITLE_BLOCK}
        text = "\n".join(line.text for line in self.book.prose[name].lines if line.file == name)
        heading = None if "title" in front else FIRST_HEADING.search(text)
        parts = [f"---\n{yaml.safe_dump(front)}---" if front else "", heading[0] if heading else ""]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _all_works(self) -> Settings:
        keys = [self.project.settings.get("nocite"), *(f"@{key}" for key in self.book.works_cited)]
        return {"nocite": ", ".join(str(key).strip() for key in keys if key)} if any(keys) else {}

    def _config(self, to: str, settings: Settings, lists: Settings | None = None) -> Tree:
        config = merge(
            _staged(self.project.config, to),
            {"project": {"output-dir": OUTPUT}, "filters": [{"at": "pre-ast", "path": SHORTCUTS}]},
            {"book": {"search": False}},  # for the book has a search of its own
            settings,
        )
        if lists:
            # Nothing else under `book` bears on the text of a chapter.
            config["book"] = {"title": "Chapters"} | {key: v for key, v in lists.items() if v}
        return {"_quarto.yml": self._yaml(config)}

    def _surroundings(self, name: str) -> list[object]:
        """Environment variables and the day, where the text or the settings ask for them."""
        document = self.book.documents[name]
        text = "\n".join([*document.texts.values(), str(document.layers)])
        values: list[object] = [os.environ.get(n) for n in re.findall(r"\{\{<\s*env\s+(\w+)", text)]
        dated = re.search(r"'date': '(today|now|last-modified)'", text)
        return [*values, date.today() if dated else None]

    def copies(self, names: list[str]) -> Tree:
        return {name: self.cache.add_file(self.project.root / name) for name in names}

    def _yaml(self, settings: Settings) -> str:
        return self.cache.add(yaml.dump(settings, Dumper=yaml.CSafeDumper, sort_keys=False))


def _staged(config: Settings, to: str) -> Settings:
    """Quarto works out every format that is named, so only one is."""
    project = {key: value for key, value in config["project"].items() if key not in NOT_STAGED}
    return config | {"project": project, "format": {to: format_options(config, to)}}
