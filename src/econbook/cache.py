"""What earlier builds made. Files are kept by digest, and each entry under the key of its inputs.

Anything absent, out of date or damaged is a miss, so the folder is always safe to delete.
"""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from econbook.files import file_digest

# Files, as their paths and the digests of their contents.
Tree = dict[str, str]
# Another process may be about to store the entry that names a younger file.
UNCLAIMED_SECONDS = 3600


class Entry(NamedTuple):
    value: Any
    files: Tree


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def own_code() -> str:
    """A digest of this package."""
    home = Path(__file__).parent
    paths = [*home.glob("*.py"), *home.glob("*/*.*"), *home.glob("*/*/*.py")]
    paths = [p for p in paths if p.relative_to(home).parts[0] not in ("book", "__pycache__")]
    return digest(sorted(file_digest(path) for path in paths))


RUNNING_CODE = own_code()


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, file: str) -> Path:
        return self.folder / "files" / file

    def text(self, file: str) -> str:
        return self.path(file).read_bytes().decode()

    def add(self, content: str | bytes) -> str:
        content = content.encode() if isinstance(content, str) else content
        file = hashlib.sha256(content).hexdigest()
        if not self._holds(file):
            with self._scratch() as scratch:
                scratch.write_bytes(content)
                scratch.replace(self.path(file))
        return file

    def add_file(self, path: Path) -> str:
        if not self._holds(file := file_digest(path)):
            with self._scratch() as scratch:
                shutil.copyfile(path, scratch)
                scratch.replace(self.path(file := file_digest(scratch)))
        return file

    def add_folder(self, folder: Path) -> Tree:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): self.add_file(path) for path in paths}

    def copy_out(self, files: Tree, folder: Path) -> None:
        for name, file in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path(file), folder / name)

    def fetch(self, slot: str, key: str) -> Entry | None:
        stored_key, entry = _read_entry(self._slot(slot))
        if stored_key == digest(RUNNING_CODE, key) and all(map(self._holds, entry.files.values())):
            return entry
        return None

    def store(self, slot: str, key: str, entry: Entry) -> Entry:
        """Replace what the slot held, so that the cache does not grow with each edit."""
        text = json.dumps([digest(RUNNING_CODE, key), *entry]).encode()
        self._slot(slot).parent.mkdir(parents=True, exist_ok=True)
        with self._scratch() as scratch:
            scratch.write_bytes(_seal(text) + b"\n" + text)
            scratch.replace(self._slot(slot))
        return entry

    def sweep(self) -> None:
        """Remove the files that no entry names."""
        entries = [_read_entry(path)[1] for path in self.folder.glob("entries/*")]
        named = {file for entry in entries for file in entry.files.values()}
        for path in self.folder.glob("files/*"):
            with suppress(OSError):
                if (
                    path.name not in named
                    and path.stat().st_mtime < time.time() - UNCLAIMED_SECONDS
                ):
                    path.unlink()

    def _holds(self, file: str) -> bool:
        return bool(file) and file_digest(self.path(file)) == file

    def _slot(self, slot: str) -> Path:
        return self.folder / "entries" / digest(slot)[:32]

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        path = self.path(f"partial-{os.urandom(8).hex()}")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)


def _read_entry(path: Path) -> tuple[str, Entry]:
    with suppress(OSError):
        seal, _, text = path.read_bytes().partition(b"\n")
        if seal == _seal(text):
            key, value, files = json.loads(text)
            return key, Entry(value, files)
    return "", Entry(None, {})


def _seal(text: bytes) -> bytes:
    return hashlib.sha256(text).hexdigest().encode()
