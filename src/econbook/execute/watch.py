"""Reports each file and variable that a chapter's code reads or writes, just before it does.

What cannot be watched, such as another program, is taken to read every file of the book.
"""

import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

import econbook
from econbook.source.snapshot import EVERY_FILE, LISTING, VARIABLE, state_of

WRITES = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_TRUNC
# Audit events, and which of their arguments name a file that they change.
CHANGES = {"os.mkdir": [0], "os.remove": [0], "os.rename": [0, 1], "os.truncate": [0]}
UNWATCHABLE = {
    "subprocess.Popen",
    "os.system",
    "os.posix_spawn",
    "os.spawn",
    "os.fork",
    "os.forkpty",
}
UNWATCHABLE |= {"sqlite3.connect", "_winapi.CreateProcess"}
# These raise no audit event.
PROBES = {os: ["stat", "lstat", "access"], os.path: ["exists", "isfile", "isdir"]}
# Packages whose compiled code leaves the opening of an author's files to Python.
WATCHABLE = {"numpy", "pandas", "scipy", "statsmodels", "matplotlib", "PIL", "contourpy"}
WATCHABLE |= {"kiwisolver", "fontTools", "yaml", "markupsafe", "linearmodels"}
INSTALLED = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), *econbook.__path__]
UNWATCHED = tuple(folder + os.sep for folder in [*INSTALLED, "/dev", "/proc", "/sys"])


class Watch:
    def __init__(self, root: Path, send: Callable[..., None]) -> None:
        self.root, self.send = root, send
        self.inside, self.pid = f"{root}{os.sep}", os.getpid()
        self.read: set[str] = set()
        self.written: set[str] = set()
        self.busy = threading.local()

    def start(self) -> None:
        sys.addaudithook(self._audit)
        sys.meta_path.insert(0, self)
        for module, names in PROBES.items():
            for name in names:
                setattr(module, name, self._probe(getattr(module, name)))
        get = type(os.environ).__getitem__

        def get_variable(environ: Any, name: Any) -> Any:
            if isinstance(name, str) and self._asked_by_the_author():
                self._reads(VARIABLE + name)
            return get(environ, name)

        type(os.environ).__getitem__ = get_variable  # type: ignore[method-assign]

    def find_spec(self, module: str, folders: Any = None, _: Any = None) -> None:
        """An import depends on each file that it could mean, there or not."""
        stem = module.rpartition(".")[2]
        for folder in folders or filter(lambda entry: not entry.endswith(".zip"), sys.path):
            for ending in (".py", f"{os.sep}__init__.py"):
                self._reads(self._name(f"{folder or os.curdir}{os.sep}{stem}{ending}"))

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            (self._writes if flags & WRITES else self._reads)(self._name(path))
        elif event in ("os.listdir", "os.scandir"):
            by_import = sys._getframe(1).f_globals.get("__name__", "").startswith("importlib")
            if not by_import and (name := self._name(arguments[0] or os.curdir)):
                self._reads(LISTING + name)
        elif event in CHANGES:
            for place in CHANGES[event]:
                self._writes(self._name(arguments[place]))
        elif event in UNWATCHABLE or (event == "import" and _opens_files_itself(*arguments[:2])):
            self._writes(EVERY_FILE)
            self._reads(EVERY_FILE)

    def _probe(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def probe(path: Any, *arguments: Any, **options: Any) -> Any:
            self._reads(self._name(path))
            return function(path, *arguments, **options)

        return probe

    def _name(self, path: Any) -> str | None:
        """The path from the book's folder, or in full if it is outside. A library's has none."""
        if not isinstance(path, str | bytes | os.PathLike) or getattr(self.busy, "now", False):
            return None
        full = os.path.abspath(os.fsdecode(path))  # noqa: PTH100 - resolve() would ask the disk
        if _is_installed(full) or "__pycache__" in full:
            return None
        return (
            "."
            if full + os.sep == self.inside
            else full.removeprefix(self.inside).replace(os.sep, "/")
        )

    def _reads(self, name: str | None) -> None:
        if name and name not in self.read and os.getpid() == self.pid:
            self.read.add(name)
            with self._unwatched():
                self.send("reads", name, state_of(self.root, name))

    def _writes(self, name: str | None) -> None:
        if name and name not in self.written and os.getpid() == self.pid:
            self.written.add(name)
            with self._unwatched():
                self.send("writes", name)

    def _asked_by_the_author(self) -> bool:
        frame: Any = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__") in ("os", "collections.abc"):
            frame = frame.f_back
        file = frame.f_code.co_filename
        return bool(file.startswith(("<ipython", "<string", self.inside))) and not _is_installed(
            file
        )

    @contextmanager
    def _unwatched(self) -> Iterator[None]:
        before, self.busy.now = getattr(self.busy, "now", False), True
        try:
            yield
        finally:
            self.busy.now = before


def _is_installed(path: str) -> bool:
    return (
        (path + os.sep).startswith(UNWATCHED) or "site-packages" in path or "dist-packages" in path
    )


def _opens_files_itself(module: str, file: str | None) -> bool:
    package = module.partition(".")[0]
    compiled = file is not None and file.endswith(tuple(EXTENSION_SUFFIXES))
    return compiled and package not in WATCHABLE and package not in sys.stdlib_module_names
