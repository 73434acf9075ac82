"""The commands that a Quarto calls when it works alone, in the book's own folder."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

from econbook.cache import Cache
from econbook.errors import BookError
from econbook.outputs.finish import Finisher
from econbook.outputs.maths import Katex
from econbook.outputs.notebook_setup import setup_code
from econbook.pipeline import Build
from econbook.quarto.log import QuartoError, diagnose
from econbook.quarto.page import notebook_of
from econbook.session import WORK, Session
from econbook.source.book import Book
from econbook.source.glossary import Glossary
from econbook.source.project import Project, page_of


def results(root: Path, name: str, to: str) -> None:
    """Print a chapter's results."""

    async def of_chapter(build: Build) -> object:
        if name not in build.book.documents:
            raise BookError(f"{name}: not a chapter of the book; list it in _quarto.yml")
        return (await build.results(name, to)).for_engine()

    # That Quarto has run the author's scripts.
    session = Session(root, scripts=False)
    sys.stdout.write(json.dumps(session.run(lambda _: session.make(of_chapter))))


def glossary(root: Path) -> None:
    sys.stdout.buffer.write(Glossary(Book(Project(root))).markdown().encode())


def finish(root: Path) -> None:
    """Finish the pages that it has just rendered, and write their notebooks."""
    book = Book(Project(root))
    root, cache = book.project.root, Cache(book.project.root / WORK)
    site = root / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]
    rendered = {root / name for name in os.environ["QUARTO_PROJECT_OUTPUT_FILES"].split("\n")}
    with closing(Katex()) as katex:
        finisher = Finisher(Glossary(book), cache, katex)
        for name in (name for name in book.documents if site / page_of(name) in rendered):
            page = (site / page_of(name)).read_text(encoding="utf-8")
            _write_notebook(book, name, page, site, cache)
            try:
                files = finisher.finish(name, cache.add(page), finisher.terms_of(name))
            except QuartoError as error:
                raise BookError("\n".join(diagnose(str(error), [book.documents[name]]))) from None
            cache.copy_out(files, site)


def _write_notebook(book: Book, name: str, page: str, site: Path, cache: Cache) -> None:
    from econbook.outputs.notebooks import make_notebook  # slow to import

    def read(address: str) -> bytes | None:
        return (site / address).read_bytes() if (site / address).is_file() else None

    if address := notebook_of(page):
        document = book.documents[name]
        notebook = make_notebook(document, page, setup_code(book.project, document, cache), read)
        cache.copy_out({address: cache.add(notebook)}, site)
