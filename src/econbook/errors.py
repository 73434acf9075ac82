"""What authors are told: errors, and lines of progress."""

import sys


class BookError(Exception):
    """A fault in the book's files. Its message names the file and the cause."""


def report(message: str) -> None:
    sys.stderr.write(message + "\n")
    sys.stderr.flush()
