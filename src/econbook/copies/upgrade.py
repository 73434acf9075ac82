"""Brings a copy's extension up to date with the package, keeping its owner's edits."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from econbook.copies.format_1 import move_settings
from econbook.copies.merge import merge_edits
from econbook.copies.new import template
from econbook.copies.originals import (
    FORMAT_1,
    RECORD,
    Original,
    maintained,
    read_originals,
    record_originals,
)
from econbook.errors import BookError
from econbook.files import file_digest, read_settings, read_text
from econbook.source.project import EXTENSION_VERSION, MANIFEST, find_root
from econbook.source.settings import section

CONFIG = "_quarto.yml"


def upgrade(root: Path) -> None:
    root, home = find_root(root), template()[0]
    if root == home.resolve():
        print("this is the package's own book; git brings it up to date")
        return
    version = (
        str(read_settings(root / MANIFEST).get("version")) if (root / MANIFEST).exists() else ""
    )
    if _numbers(version) > _numbers(EXTENSION_VERSION):
        raise BookError(f"{MANIFEST}: version {version} is newer than this econbook; update that")
    format_1 = read_originals(FORMAT_1)
    old = read_originals(root / RECORD) if (root / RECORD).exists() else format_1
    new = maintained(home)

    # All is worked out before anything is written, so that a fault leaves the copy as it was.
    plan: dict[str, bytes | None] = {}
    notes = []
    for name in sorted((old.keys() | new.keys()) - {CONFIG}):
        content, clash = _merged(root / name, old.get(name), new.get(name), home / name)
        if clash:
            kept = _free_name(root, name)
            plan[kept] = (root / name).read_bytes()
            notes.append(f"{name}: your edits clash with the new version; your file is now {kept}")
        plan[name] = content
    if section(read_settings(root / CONFIG), "project").get("type") == "book":
        texts = [
            read_text(root / CONFIG),
            (plan[MANIFEST] or b"").decode(),
            format_1[CONFIG].text or "",
        ]
        plan[CONFIG], plan[MANIFEST] = (text.encode() for text in move_settings(*texts))

    changed = list(_carry_out(plan, root))
    record_originals(home, root)
    print("\n".join([*changed, *notes]) or "the book is up to date")


def _merged(
    path: Path, old: Original | None, new: Original | None, source: Path
) -> tuple[bytes | None, bool]:
    """The file's next content, and whether the owner's version must be kept beside it."""
    theirs = path.read_bytes() if path.exists() else None
    ours = source.read_bytes() if new else None
    if old and new and old.digest == new.digest:
        return theirs, False
    if theirs in (None, ours) or (old and file_digest(path) == old.digest):
        return ours, False
    if not (old and old.text is not None):
        return (ours, True) if new else (theirs, False)
    text = read_text(path)
    if not new:
        return None if text == old.text else theirs, False
    merged = merge_edits(old.text, new.text or "", text)
    return (ours, True) if merged is None else (merged.encode(), False)


def _carry_out(plan: dict[str, bytes | None], root: Path) -> Iterator[str]:
    for name, content in plan.items():
        path = root / name
        if content is None and path.exists():
            path.unlink()
            yield f"removed {name}"
        elif content is not None and not (path.exists() and path.read_bytes() == content):
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"{path.name}.partial")
            partial.write_bytes(content)
            partial.replace(path)
            yield f"wrote {name}"


def _free_name(root: Path, name: str) -> str:
    names = (f"{name}.yours{number or ''}" for number in count())
    return next(name for name in names if not (root / name).exists())


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]
