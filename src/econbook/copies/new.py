"""Copies the book out of the package, for an instructor to adapt."""

import shutil
import tomllib
from pathlib import Path

import econbook
from econbook.copies.originals import record_originals
from econbook.errors import BookError


def new(root: Path) -> None:
    new_book(root)
    print(f"copied the book into {root}; `econbook build` builds it")


def new_book(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise BookError(f"{target}: already exists and is not an empty folder")
    home, names = template()
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if (home / name).is_dir():
            shutil.copytree(home / name, target / name, ignore=shutil.ignore_patterns("__py*"))
        else:
            shutil.copy(home / name, target / name)
    record_originals(home, target)


def template() -> tuple[Path, list[str]]:
    """The book inside the wheel or, in a checkout, the files that a wheel would get."""
    package = Path(econbook.__file__).parent
    if (package / "book").is_dir():
        names = [path.name for path in (package / "book").iterdir()]
        return package / "book", [name for name in names if name != "__pycache__"]
    checkout = package.parents[1]
    settings = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
    return checkout, list(settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"])
