"""All that one build has looked at, so that it can tell when any of it has changed."""

import os
import stat
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from econbook.cache import digest, own_code
from econbook.files import file_digest, read_text

# An input is named by its path from the book's folder, or is one of these. No path holds a NUL.
LISTING, VARIABLE, MATCHING = "\0the folder ", "\0the variable ", "\0the files matching "
EVERY_FILE, PACKAGES = "\0a file of the book", "\0an installed package"
FOLDER = "folder"
NEVER_SOURCES = {"__pycache__", "node_modules", "_freeze", "site_libs"}


def state_of(root: Path, name: str) -> str:
    """A string that changes whenever the input does. It is empty for an absent file."""
    try:
        if name.startswith(VARIABLE):
            return digest(os.environ.get(name.removeprefix(VARIABLE)))
        if name.startswith(LISTING):
            names = {path.name for path in (root / name.removeprefix(LISTING)).iterdir()}
            return digest(sorted(names - {"__pycache__", ".econbook"}))
        if name.startswith(MATCHING):
            return "\n".join(_matching(root, name.removeprefix(MATCHING).split("\n")))
        if name == EVERY_FILE:
            return digest([(file, file_digest(root / file)) for file in walk(root)])
        if name == PACKAGES:
            found = [p.name for folder in sys.path if folder for p in Path(folder).glob("*.*-info")]
            return digest(sys.version, sorted(set(found)), own_code())
        mode = (root / name).stat().st_mode
    except (OSError, ValueError):
        return ""
    return file_digest(root / name) if stat.S_ISREG(mode) else FOLDER


def walk(root: Path, start: str = "") -> Iterator[str]:
    """Each file's path from `root`, leaving out hidden folders, environments and built sites."""
    visited = set()
    for folder, folders, names in os.walk(root / start, followlinks=True):
        here = Path(folder)
        built = "site_libs" in folders or "pyvenv.cfg" in names
        if (built and here != root) or here.resolve() in visited:
            folders.clear()
            continue
        visited.add(here.resolve())
        folders[:] = sorted(f for f in folders if f not in NEVER_SOURCES and f[0] != ".")
        prefix = "" if here == root else f"{here.relative_to(root).as_posix()}/"
        yield from (prefix + name for name in sorted(names) if not _is_an_editors(name))


def _matching(root: Path, patterns: list[str]) -> list[str]:
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.NEGATE | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
    # Only the folders that the patterns start with are searched.
    starts = {
        "/".join(takewhile(lambda part: not glob.is_magic(part, flags=flags), folders))
        for folders in (pattern.split("/")[:-1] for pattern in patterns if pattern[0] != "!")
    }
    names = {name for start in starts if not start.startswith("..") for name in walk(root, start)}
    return glob.globfilter(sorted(names), patterns, flags=flags)


def _is_an_editors(name: str) -> bool:
    return name.startswith((".#", "~$", ".~lock", ".DS_Store")) or name.endswith(("~", ".swp"))


class Snapshot:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.seen: dict[str, str] = {}
        # What chapters that are still running have read, and have opened for writing.
        self.reading: dict[str, str] = {}
        self.writing: set[str] = set()
        self._made: set[str] = set()

    def look(self, name: str) -> str:
        state = state_of(self.root, name)
        self.note(name, state)
        return state

    def note(self, name: str, state: str) -> None:
        if self.seen.setdefault(name, state) != state and name not in self.writing:
            self.seen[name] = "seen in two states"

    def note_made(self, name: str, state: str) -> None:
        """A chapter wrote this file. That is a change only to what read the file beforehand."""
        if name in self._made or name not in self.seen:
            self._made.add(name)
            self.seen[name] = state
        self.reading.pop(name, None)
        self.writing.discard(name)

    def expire(self) -> None:
        """Have the build count as out of date, though no input has changed."""
        self.seen["\0a slow chapter"] = "finished"

    def is_file(self, name: str) -> bool:
        return self.look(name) not in ("", FOLDER)

    def read_text(self, name: str) -> str:
        self.look(name)
        return read_text(self.root / name)

    def matching(self, patterns: list[str]) -> list[str]:
        """The files that match these globs. One that starts with ! takes files away."""
        return self.look(MATCHING + "\n".join(patterns)).splitlines() if patterns else []

    def changed(self) -> str | None:
        """The first input that is no longer as it was seen."""
        reading = {n: state for n, state in self.reading.copy().items() if n not in self._made}
        for name, state in (reading | self.seen).items():
            if name not in self.writing and state_of(self.root, name) != state:
                return name.removeprefix("\0")
        return None
