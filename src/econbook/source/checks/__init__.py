"""Faults in the book's source, found before anything runs."""

from econbook.source.book import Book
from econbook.source.checks.cells import cell_faults
from econbook.source.checks.maths import maths_faults
from econbook.source.checks.references import link_faults, reference_faults
from econbook.source.checks.structure import structure_faults


def faults_in(book: Book, name: str, *, doubtful: bool = False) -> list[str]:
    """A document's faults. The `doubtful` ones are links to what a cell might yet make."""
    prose = book.prose[name]
    found = [
        *prose.document.faults,
        *structure_faults(prose, book.project.boxes),
        *cell_faults(prose),
        *maths_faults(prose),
        *reference_faults(book, name),
    ]
    return found + list(link_faults(book, name)) if found or doubtful else found
