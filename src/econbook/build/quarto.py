"""Finds the pinned release of Quarto, installing it if need be."""

import os
import shutil
import sys
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from econbook.build.execute import report
from econbook.errors import BookError

VERSION = "1.9.38"
WINDOWS = sys.platform == "win32"


def quarto_command() -> tuple[str, dict[str, str]]:
    """Quarto's program, and an environment in which it runs this Python."""
    scripts = str(Path(sys.executable).parent)
    path = os.pathsep.join([scripts, os.environ.get("PATH", "")])
    env = {**os.environ, "QUARTO_PYTHON": sys.executable, "PATH": path}
    if program := _from_pypi():
        return program, env
    prefix = _from_conda_forge()
    home = prefix / "Library" if WINDOWS else prefix
    search = os.pathsep.join([str(home / "bin"), str(prefix / "bin"), str(prefix)])

    def tool(name: str) -> str:
        found = shutil.which(name, path=search)
        if not found:
            raise BookError(f"{prefix}: {name} is missing; delete this folder and build again")
        return found

    # Set here because the package's activation scripts break on a path with a space.
    return tool("quarto"), env | {
        "QUARTO_DENO": tool("deno"),
        "QUARTO_DENO_DOM": str(next(home.glob("*/*deno_dom.*"))),
        "QUARTO_PANDOC": tool("pandoc"),
        "QUARTO_ESBUILD": tool("esbuild"),
        "QUARTO_TYPST": tool("typst"),
        "QUARTO_DART_SASS": tool("sass"),
        "QUARTO_SHARE_PATH": str(home / "share" / "quarto"),
    }


def _from_pypi() -> str | None:
    try:
        package = metadata.distribution("quarto-cli")
    except metadata.PackageNotFoundError:
        return None
    folder = str(package.locate_file("quarto_cli/bin"))
    return shutil.which("quarto", path=folder) if package.version == VERSION else None


def _from_conda_forge() -> Path:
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
