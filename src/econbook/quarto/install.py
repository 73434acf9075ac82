"""Finds the pinned release of Quarto, installing it if need be."""

import os
import platform
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from econbook.errors import BookError, report
from econbook.quarto import sass

VERSION = "1.9.38"
TOOLS = ("deno", "pandoc", "typst", "sass")
WINDOWS = sys.platform == "win32"
USER_CACHE = user_cache_path("econbook")
# A render is short, and the cores are busy, so V8 had better not optimize or tidy up on the side.
V8_OPTIONS = (
    "--min-semi-space-size=64,--initial-old-space-size=300,--no-turbofan,--single-threaded-gc"
)


@dataclass
class Installation:
    program: str
    share: Path
    # The path of each of its TOOLS.
    tools: dict[str, str]
    # What its launcher must be told.
    variables: dict[str, str]

    def environment(self, *, stock: bool = False) -> dict[str, str]:
        """One in which Quarto runs this Python. With `stock`, it gets none of our speed-ups."""
        scripts = sysconfig.get_path("scripts")
        path = os.pathsep.join([scripts, os.environ.get("PATH", "")])
        env = {**os.environ, **self.variables, "QUARTO_PYTHON": sys.executable, "PATH": path}
        env["QUARTO_SHARE_PATH"] = str(self.share)
        if stock:
            return env
        if stand_in := shutil.which("econbook-sass", path=scripts):
            env |= {"QUARTO_DART_SASS": stand_in, sass.COMPILER: self.tools["sass"]}
        return {"QUARTO_DENO_V8_OPTIONS": V8_OPTIONS} | env


@cache
def installation() -> Installation:
    packages = Path(sysconfig.get_path("purelib"))
    home = packages / "quarto_cli"
    if (packages / f"quarto_cli-{VERSION}.dist-info").exists() and (home / "share").is_dir():
        return from_release(home)
    return _from_conda_forge()


def from_release(home: Path) -> Installation:
    """Quarto's own download, which the `quarto-cli` package unpacks."""
    # The one for macOS holds the tools for both kinds of processor.
    processor = "aarch64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"
    folders = [home / "bin/tools" / name for name in (processor, "x86_64", "")]
    folders += [folder / "dart-sass" for folder in folders]
    tools = {name: _find(name, folders, home) for name in TOOLS}
    return Installation(_find("quarto", [home / "bin"], home), home / "share", tools, {})


def _from_conda_forge() -> Installation:
    prefix = conda_package("quarto", VERSION)
    home = prefix / "Library" if WINDOWS else prefix
    names = ("quarto", "esbuild", *TOOLS)
    tools = {name: _find(name, [home / "bin", prefix / "bin", prefix], prefix) for name in names}
    # Set here because the package's activation scripts break on a path with a space.
    variables = {f"QUARTO_{name.upper()}": tools[name] for name in names[1:-1]}
    variables["QUARTO_DART_SASS"] = tools["sass"]
    variables["QUARTO_DENO_DOM"] = str(next(home.glob("*/*deno_dom.*")))
    return Installation(tools["quarto"], home / "share" / "quarto", tools, variables)


def _find(name: str, folders: list[Path], home: Path) -> str:
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if not found:
        raise BookError(f"{home}: {name} is missing; delete this folder and build again")
    return found


def conda_package(name: str, version: str) -> Path:
    """The folder that holds conda-forge's build of a program, installed if need be."""
    prefix = USER_CACHE / f"{name}-{version}"
    finished = prefix / ".installed"
    if finished.exists():
        return prefix

    import asyncio

    import rattler
    from filelock import FileLock

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"{name}=={version}"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not finished.exists():
            report(f"installing {name} {version} from conda-forge into {prefix}")
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                asyncio.run(install())
            except Exception as error:
                raise BookError(f"could not install {name} from conda-forge: {error}") from None
            finished.touch()
    return prefix
