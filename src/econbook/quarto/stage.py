"""A folder outside the book for Quarto to work in. It holds one job's files and nothing else."""

import shutil
from pathlib import Path

from econbook.cache import Cache, Tree

OUTPUT = "_book"
# Where Quarto and our stand-in for Sass keep what they work out from the theme.
THEME = ("project-cache/*", "econbook-*.css")


class Stage:
    def __init__(self, folder: Path, cache: Cache, base: Tree) -> None:
        self.folder, self.cache, self.base = folder, cache, base
        self.scratch = folder / ".quarto"
        self.own: Tree = {}
        self._files: Tree = {}

    def lay_out(self, own: Tree) -> None:
        """Hold the base with `own` over it, touching only the files that differ."""
        files = self.base | own
        for path in [*self._made(), *(self.folder / name for name in self._files.keys() - files)]:
            path.unlink(missing_ok=True)
        for name in ("xref", "cites", "_freeze"):
            shutil.rmtree(self.scratch / name, ignore_errors=True)
        # Quarto moves away a folder named after the chapter, whatever it holds.
        kept = {name: file for name, file in self._files.items() if (self.folder / name).exists()}
        self.cache.copy_out(dict(files.items() - kept.items()), self.folder)
        self.own, self._files = own, files

    def made(self) -> Tree:
        """What Quarto wrote, by its path in the output folder or, if left outside, in the stage."""
        names = {path: path.relative_to(self.folder).as_posix() for path in self._made()}
        return {
            name.removeprefix(f"{OUTPUT}/"): self.cache.add_file(p) for p, name in names.items()
        }

    def theme(self, cache: Cache) -> Tree:
        paths = [path for pattern in THEME for path in self.scratch.glob(pattern)]
        return {path.relative_to(self.scratch).as_posix(): cache.add_file(path) for path in paths}

    def _made(self) -> list[Path]:
        tops = [path for path in self.folder.glob("*") if path != self.scratch]
        paths = [path for top in tops for path in [top, *top.rglob("*")] if path.is_file()]
        ours = {self.folder / name for name in [*self._files, ".gitignore"]}
        return sorted(path for path in paths if path not in ours)
