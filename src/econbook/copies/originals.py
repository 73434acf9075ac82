"""The files that econbook maintains in a copy, as they were before its owner edited them."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

from econbook.files import file_digest, read_text
from econbook.source.project import EXTENSION

RECORD = f"{EXTENSION}/originals.json.gz"
# Copies of format 1 have no record of their own. This one also holds their `_quarto.yml`.
FORMAT_1 = Path(__file__).with_name("format-1.json.gz")
TEXT = (".js", ".lua", ".scss", ".css", ".typ", ".yml", ".svg", ".txt", ".md")


class Original(NamedTuple):
    digest: str
    # None for a font or another file that cannot be merged.
    text: str | None


def maintained(book: Path) -> dict[str, Original]:
    paths = [*sorted((book / EXTENSION).rglob("*")), book / "docs/authoring.md"]
    names = [path.relative_to(book).as_posix() for path in paths if path.is_file()]
    return {
        name: Original(
            file_digest(book / name), read_text(book / name) if name.endswith(TEXT) else None
        )
        for name in names
        if name != RECORD
    }


def record_originals(template: Path, book: Path) -> None:
    (book / RECORD).write_bytes(gzip.compress(json.dumps(maintained(template)).encode(), mtime=0))


def read_originals(record: Path) -> dict[str, Original]:
    entries = json.loads(gzip.decompress(record.read_bytes()))
    return {name: Original(*entry) for name, entry in entries.items()}
