"""Brings the output folder up to date, touching no file but those that a build wrote."""

import json
import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from econbook.cache import Cache, Tree
from econbook.errors import BookError, refuse
from econbook.files import file_digest

# Kept with the files that it lists, for the cache may be deleted at any time.
MANIFEST = ".econbook-files.json"
GENERATORS = {".html": b'<meta name="generator" content="quarto-', ".pdf": b"CreatorTool>Typst"}


def publish(files: Tree, output: Path, cache: Cache, *, whole: bool) -> bool:
    """Whether anything changed. If `files` is the `whole` book, older files of ours are removed."""
    before = _read_manifest(output)
    changed = {name: file for name, file in files.items() if file_digest(output / name) != file}
    refuse(
        f"{output / name}: the book has a file of this name, and no build wrote this one; move it"
        for name in changed
        if (output / name).exists() and name not in before and not _is_quartos(output, name, before)
    )
    after = files if whole else before | files
    if not changed and after == before:
        return False

    # All is copied before anything is replaced. The PDF goes first, for a viewer may hold it open.
    order = sorted(changed, key=lambda name: not name.endswith(".pdf"))
    copies = {name: output / f".econbook-new-{number}" for number, name in enumerate(order)}
    output.resolve().mkdir(parents=True, exist_ok=True)
    try:
        for name, copy in copies.items():
            (output / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(cache.path(changed[name]), copy)
        with _uninterrupted():
            _write_manifest(output, files | before)
            for name, copy in copies.items():
                _replace(copy, output / name)
            _remove({name: file for name, file in before.items() if name not in after}, output)
            _write_manifest(output, after)
    finally:
        for copy in output.glob(".econbook-new-*"):
            copy.unlink()
    return True


def unpublish(output: Path) -> None:
    _remove(_read_manifest(output), output)
    (output / MANIFEST).unlink(missing_ok=True)
    with suppress(OSError):  # it holds files of the author's, or is a link
        output.rmdir()


def _is_quartos(output: Path, name: str, listed: Tree) -> bool:
    """Whether a file that the manifest lacks comes from a render that kept none."""
    if not listed:
        return (output / "site_libs").is_dir()
    made = name.startswith(("site_libs/", "notebooks/")) or "_files/figure-" in name
    generator = GENERATORS.get(Path(name).suffix)
    return made or bool(generator and generator in (output / name).read_bytes())


def _replace(copy: Path, path: Path) -> None:
    try:
        copy.replace(path)
    except PermissionError:
        raise BookError(f"{path}: cannot be replaced; close it if a program has it open") from None


def _remove(files: Tree, output: Path) -> None:
    for name, file in files.items():
        # One that has been edited since is the author's now.
        if file_digest(output / name) == file:
            (output / name).unlink()
            with suppress(OSError):  # a folder that is not empty
                for folder in Path(name).parents[:-1]:
                    (output / folder).rmdir()


def _read_manifest(output: Path) -> Tree:
    try:
        listed = dict(json.loads((output / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    inside = (name for name in listed if ".." not in Path(name).parts and not Path(name).anchor)
    return {name: listed[name] for name in inside}


def _write_manifest(output: Path, files: Tree) -> None:
    copy = output / f".econbook-new-{os.getpid()}.json"
    copy.write_text(json.dumps(files, indent=0, sort_keys=True), encoding="ascii")
    copy.replace(output / MANIFEST)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    signals = (signal.SIGINT, signal.SIGTERM)
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
