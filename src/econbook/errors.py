"""The error that authors see."""


class BookError(Exception):
    """A fault in the book's files. Its message names the file and the cause."""
