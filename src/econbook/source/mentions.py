"""Which of the book's files Quarto may read: those that the settings or the text mention.

Quarto works on a copy of just these, so a file missed here gives an error, never a stale page.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from econbook.source.document import FRONT_MATTER, Document, resolve
from econbook.source.project import Project
from econbook.source.prose import addresses_in
from econbook.source.settings import as_list, format_options
from econbook.source.snapshot import Snapshot

# Quarto looks for these by name.
CONVENTIONAL = ["_brand.yml", "_brand.yaml", "_variables.yml", "_language.yml", "_environment"]
CONVENTIONAL_FOLDERS = ["_extensions/**", "_brand/**"]
HOSTING_FILES = ["robots.txt", ".nojekyll", "CNAME", "_redirects", "404.html"]
# Files that can name further files.
FOLLOWED = (".scss", ".css", ".lua", ".typ", ".html", ".yml", ".yaml")
WORD = re.compile(r"""[^\s"'`()<>=,;\[\]{}]+""")
ENDING = re.compile(r"\.[A-Za-z]\w{0,7}([?#].*)?$")
QUOTED = re.compile(r""""([^"\n]{1,200})"|'([^'\n]{1,200})'""")
IMPORT = re.compile(r"""(?:@import|@use|@forward|require)[\s(]*["']([\w./-]+)""")


def shared_files(project: Project) -> list[str]:
    """What every page may depend on."""
    snapshot = project.snapshot
    settings = {key: value for key, value in project.config.items() if key != "project"}
    folders = [f"{resolve('', folder)}/**" for folder in _for_typst(project, "font-paths")]
    named = [*CONVENTIONAL, *(resolve("", text) for text in _strings(settings))]
    named += [f"_environment{end}" for end in (".local", *(f"-{p}" for p in project.profiles))]
    named += _strings(project.section("project").get("brand"))
    found = _follow(snapshot, named + snapshot.matching(CONVENTIONAL_FOLDERS + folders))
    return [name for name in found if name not in project.pages]


def typst_options(project: Project) -> list[str]:
    """Typst's options for the author's settings. It is given every font inside the book anyway."""
    outside = [(project.root / folder).resolve() for folder in _for_typst(project, "font-paths")]
    fonts = [f"--font-path={f}" for f in outside if not f.is_relative_to(project.root)]
    return fonts + [f"--pdf-standard={name}" for name in _for_typst(project, "pdf-standard")]


def _for_typst(project: Project, key: str) -> list[str]:
    layers = [project.config, format_options(project.config, "typst")]
    return [str(value) for layer in layers for value in as_list(layer.get(key))]


def document_files(project: Project, document: Document, printed: str) -> list[str]:
    """The images and other files of one document. `printed` is the Markdown that its cells gave."""
    captions = [text for cell in document.cells for text in _strings(cell.options)]
    text = "\n".join([*(line.text for line in document.prose), *captions, printed])
    # The front matter as written still names its `metadata-files`.
    front = FRONT_MATTER.match(document.texts.get(document.name, ""))
    paths = [*_paths_in(text + (front[0] if front else "")), *_strings(document.front_matter)]
    named = [resolve(folder, path) for path in paths for folder in (document.folder, "")]
    globs = as_list(document.front_matter.get("resources"))
    named += [*document.metadata_files, *project.snapshot.matching(_globs(document.folder, globs))]
    return [name for name in _follow(project.snapshot, named) if name not in project.pages]


def resources(project: Project) -> list[str]:
    """The files that go into the site as they are."""
    globs = _globs("", as_list(project.section("project").get("resources")))
    if project.output.is_relative_to(project.root):
        globs.append(f"!{project.output.relative_to(project.root).as_posix()}/**")
    return [*project.snapshot.matching(globs), *filter(project.snapshot.is_file, HOSTING_FILES)]


def _globs(folder: str, entries: list[Any]) -> list[str]:
    """As in Quarto, a pattern matches at any depth unless anchored, and takes in folders."""
    globs = []
    for entry in map(str, entries):
        sign, pattern = "!" * entry.startswith("!"), entry.removeprefix("!")
        pattern = resolve(folder, pattern if pattern.startswith(("/", ".")) else f"**/{pattern}")
        globs += [sign + pattern, f"{sign}{pattern}/**"]
    return globs


def _follow(snapshot: Snapshot, names: list[str]) -> list[str]:
    """Those of `names` that are files of the book, and the files that they name in turn.

    The settings are left out, for each job has its own.
    """
    found, tried = [], set()
    while names:
        name = names.pop()
        if name in tried or name.startswith(("..", "_quarto.y", "_quarto-")) or "\n" in name:
            continue
        tried.add(name)
        if not snapshot.is_file(name):
            continue
        found.append(name)
        if name.endswith(FOLLOWED):
            text = (snapshot.root / name).read_text(encoding="utf-8", errors="replace")
            paths = [*_paths_in(text), *_imports_in(text)]
            names += [resolve(start, p) for p in paths for start in (posixpath.dirname(name), "")]
    return sorted(found)


def _paths_in(text: str) -> set[str]:
    quoted = ("".join(groups) for groups in QUOTED.findall(text))
    words = (word for word in {*WORD.findall(text), *quoted} if "." in word and ENDING.search(word))
    written = {*addresses_in(text), *words}
    return written | {unquote(re.split("[#?]", path)[0]) for path in written}


def _imports_in(text: str) -> Iterator[str]:
    for module in IMPORT.findall(text):
        folder, stem = posixpath.split(module)
        for name in (f"{stem}.scss", f"_{stem}.scss", f"{stem}.css", f"{stem}/_index.scss"):
            yield posixpath.join(folder, name)
        yield from (f"{module}.lua", f"{module.replace('.', '/')}.lua")


def _strings(settings: Any) -> Iterator[str]:
    """Each string in some settings, and each path within one."""
    if isinstance(settings, dict | list):
        for value in settings.values() if isinstance(settings, dict) else settings:
            yield from _strings(value)
    elif isinstance(settings, str):
        yield from {settings, *_paths_in(settings)}
