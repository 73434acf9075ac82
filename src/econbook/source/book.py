"""The whole book, read: its documents, and what they know of each other."""

import re
from functools import cached_property

from econbook.source.document import Document, read_document, resolve
from econbook.source.project import Project
from econbook.source.prose import LABEL, Prose
from econbook.source.settings import as_list

# Quarto's kinds of cross-reference.
KINDS = re.compile(
    "fig|tbl|lst|eq|sec|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|nte|tip|wrn|imp|cau"
)
# A cell can print a label, as in f"{{#tbl-{name}}}". What is known of it is how it starts.
PRINTED_LABEL = re.compile(r"\{(?:\.[\w-]+ )*#([\w-]*)")


class Book:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.documents = {name: read_document(project, name) for name in project.pages}
        self.prose = {name: Prose(document) for name, document in self.documents.items()}

    def is_reference(self, key: str) -> bool:
        """Whether @key points to a label, not into the bibliography."""
        crossref = self.project.settings.get("crossref")
        custom = as_list(crossref.get("custom")) if isinstance(crossref, dict) else []
        kinds = [kind.get("key") for kind in custom if isinstance(kind, dict)]
        kind, dash, _ = as_label(key).partition("-")
        return bool(dash and (KINDS.fullmatch(kind) or kind in kinds))

    def owners(self, label: str) -> list[str]:
        """The documents that define a label or, failing those, whose cells may make it."""
        if label in self._labels:
            return self._labels[label]
        return [name for name, starts in self._label_starts.items() if label.startswith(starts)]

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, prose in self.prose.items():
            for label in dict.fromkeys(mark.name for mark in prose.labels):
                found.setdefault(label, []).append(name)
        return found

    @cached_property
    def _label_starts(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(_label_starts(document)) for name, document in self.documents.items()}

    @cached_property
    def chapter_labels(self) -> dict[str, str]:
        """The label of each top heading, and whether that opens a "chapter" or an "appendix"."""
        found: dict[str, str] = {}
        for name, prose in self.prose.items():
            titles = [heading[0] for heading in prose.headings if heading[1] == "#"]
            kind = "chapter" if name in self.project.chapters else "appendix"
            title = str(prose.document.front_matter.get("title"))
            found |= dict.fromkeys(LABEL.findall(" ".join([title, *titles])), kind)
        return found

    @cached_property
    def works_cited(self) -> list[str]:
        """The keys of the bibliography that the text cites, in order."""
        keys = (mark.name for prose in self.prose.values() for mark in prose.citations)
        return [key for key in dict.fromkeys(keys) if not self.is_reference(key)]

    def has_work(self, document: Document, key: str) -> bool:
        """Whether a bibliography of this document may hold the key. Pandoc has the last word."""
        folders = ["", document.folder, document.folder]
        for folder, layer in zip(folders, document.layers, strict=False):
            texts = [str(layer.get("references"))]
            for file in map(str, as_list(layer.get("bibliography"))):
                if "://" in file or not self.project.snapshot.is_file(resolve(folder, file)):
                    return True
                texts.append(self.project.snapshot.read_text(resolve(folder, file)))
            if re.search(
                rf"""(?:[{{(]|\bid["']?:|ID  -)\s*["']?{re.escape(key)}(?![\w-])""", " ".join(texts)
            ):
                return True
        return False


def as_label(key: str) -> str:
    """@Fig-a, with its capital, points to fig-a."""
    return key[:1].lower() + key[1:]


def _label_starts(document: Document) -> list[str]:
    starts = []
    for cell in document.cells:
        starts += PRINTED_LABEL.findall(cell.code)
        if "label" in cell.options:
            # Each of a cell's several figures gets the cell's label and a number.
            starts += [f"{cell.options['label']}-{digit}" for digit in range(1, 10)]
    return starts
