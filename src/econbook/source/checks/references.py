"""Labels defined twice, and references, citations and links that lead nowhere."""

import re
from collections.abc import Iterator

from econbook.source.book import Book, as_label
from econbook.source.document import resolve
from econbook.source.project import page_of


def reference_faults(book: Book, name: str) -> Iterator[str]:
    prose = book.prose[name]
    for label in prose.labels:
        places = [m for owner in book.owners(label.name) for m in book.prose[owner].labels]
        others = [mark for mark in places if mark.name == label.name and mark is not label]
        if others:
            yield f"{label.where}: duplicate label '{label.name}', also at {others[0].where}"
    for key, where in prose.citations:
        if not book.is_reference(key):
            if not book.has_work(prose.document, key):
                yield f"{where}: unresolved citation @{key}"
        elif not book.owners(as_label(key)):
            yield f"{where}: unresolved cross-reference @{key}"
    for address, where in prose.links:
        if address.endswith(".qmd"):
            yield f"{where}: a link to {address} is dead in the PDF; use its @sec- label"


def link_faults(book: Book, name: str) -> Iterator[str]:
    prose = book.prose[name]
    pages = {page_of(other) for other in book.documents}
    code = "\n".join(cell.code for other in book.documents.values() for cell in other.cells)
    for address, where in prose.links:
        path, _, anchor = address.partition("#")
        target = resolve(prose.document.folder, path.partition("?")[0])
        # The notebooks and the PDF are made by the build, and a cell may save a file that it names.
        made = re.fullmatch(r"notebooks/.*\.ipynb|[^/]*\.pdf", target) or target in pages
        if not path or target in pages:
            anchors = (other.anchors for other in book.prose.values())
            known = not anchor or book.owners(anchor) or any(anchor in some for some in anchors)
            if not known and not anchor.startswith("ref-"):
                yield f"{where}: unresolved link to {address}"
        elif not (made or book.project.snapshot.look(target) or target.split("/")[-1] in code):
            yield f"{where}: {no_file(address)}"


def no_file(address: str) -> str:
    return f"unresolved link to {address}: there is no file {address}"
