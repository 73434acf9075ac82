"""What authors are told: errors, and lines of progress."""

import sys
from collections.abc import Iterable


class BookError(Exception):
    """A fault in the book's files. Its message names the file and the cause."""


def report(message: str) -> None:
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


def refuse(faults: Iterable[str]) -> None:
    """Raise one error that names all the faults, if there are any."""
    if found := dict.fromkeys(faults):
        raise BookError("\n".join(found))
