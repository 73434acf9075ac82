"""A copy of the book for Quarto to work in, so that passes overlap and sources stay clean."""

import shutil
from pathlib import Path

import yaml

from econbook.build.project import Project
from econbook.files import read_text


class Stage:
    def __init__(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        self.folder, self.output = folder, folder / "_book"
        self._copied: dict[str, bytes] = {}

    def sync(self, project: Project) -> None:
        """Bring the copy up to date, touching only the files that changed."""
        contents = {name: _content(project, name) for name in project.files()}
        for name in self._copied.keys() - contents.keys():
            (self.folder / name).unlink(missing_ok=True)
        for name, content in contents.items():
            if self._copied.get(name) != content:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(content)
        self._copied = contents


def _content(project: Project, name: str) -> bytes:
    if name == "_quarto.yml":
        # The build writes the notebooks itself, and moves the finished site into place.
        settings = project.section("project") | {"output-dir": "_book"}
        hooks = settings.get("post-render") or []
        hooks = [hooks] if isinstance(hooks, str) else hooks
        settings["post-render"] = [hook for hook in hooks if not hook.startswith("econbook ")]
        return yaml.safe_dump(project.config | {"project": settings}, sort_keys=False).encode()
    path = project.root / name
    return read_text(path).encode() if name.endswith(".qmd") else path.read_bytes()
