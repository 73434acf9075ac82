"""Finds the pinned release of Quarto, installing it if need be."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from platformdirs import user_cache_path

from econbook.build import sass
from econbook.errors import BookError, report

VERSION = "1.9.38"
WINDOWS = sys.platform == "win32"
# A larger young generation spares Quarto's JavaScript most of its garbage collection.
V8_OPTIONS = "--min-semi-space-size=32"


def quarto_command(*, stock: bool = False) -> tuple[str, dict[str, str]]:
    """Quarto's program, and an environment in which it runs this Python.

    With `stock`, Quarto gets none of our speed-ups.
    """
    program, tools = _from_pypi() or _from_conda_forge()
    scripts = sysconfig.get_path("scripts")
    path = os.pathsep.join([scripts, os.environ.get("PATH", "")])
    env = {**os.environ, **tools, "QUARTO_PYTHON": sys.executable, "PATH": path}
    if not stock:
        env.setdefault("QUARTO_DENO_V8_OPTIONS", V8_OPTIONS)
        stand_in = shutil.which("econbook-sass", path=scripts)
        if stand_in and "QUARTO_DART_SASS" in tools:
            env |= {"QUARTO_DART_SASS": stand_in, sass.COMPILER: tools["QUARTO_DART_SASS"]}
    return program, env


def _from_pypi() -> tuple[str, dict[str, str]] | None:
    packages = Path(sysconfig.get_path("purelib"))
    home = packages / "quarto_cli"
    program = shutil.which("quarto", path=home / "bin")
    if not program or not (packages / f"quarto_cli-{VERSION}.dist-info").exists():
        return None
    tools = {"QUARTO_SHARE_PATH": str(home / "share")}
    # The download for macOS holds a compiler for each processor; there Quarto is left to choose.
    if len(compilers := list(home.glob("bin/tools/*/dart-sass/sass"))) == 1:
        tools["QUARTO_DART_SASS"] = str(compilers[0])
    return program, tools


def _from_conda_forge() -> tuple[str, dict[str, str]]:
    prefix = _install()
    home = prefix / "Library" if WINDOWS else prefix
    search = os.pathsep.join([str(home / "bin"), str(prefix / "bin"), str(prefix)])

    def tool(name: str) -> str:
        found = shutil.which(name, path=search)
        if not found:
            raise BookError(f"{prefix}: {name} is missing; delete this folder and build again")
        return found

    # Set here because the package's activation scripts break on a path with a space.
    return tool("quarto"), {
        "QUARTO_DENO": tool("deno"),
        "QUARTO_DENO_DOM": str(next(home.glob("*/*deno_dom.*"))),
        "QUARTO_PANDOC": tool("pandoc"),
        "QUARTO_ESBUILD": tool("esbuild"),
        "QUARTO_TYPST": tool("typst"),
        "QUARTO_DART_SASS": tool("sass"),
        "QUARTO_SHARE_PATH": str(home / "share" / "quarto"),
    }


def _install() -> Path:
    prefix = user_cache_path("econbook") / f"quarto-{VERSION}"
    finished = prefix / ".installed"
    if finished.exists():
        return prefix

    import asyncio

    import rattler
    from filelock import FileLock

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"quarto=={VERSION}"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not finished.exists():
            report(f"installing Quarto {VERSION} from conda-forge into {prefix}")
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                asyncio.run(install())
            except Exception as error:
                raise BookError(f"could not install Quarto from conda-forge: {error}") from None
            finished.touch()
    return prefix
