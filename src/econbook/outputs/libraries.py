"""The JavaScript libraries of the site, installed once for all of the user's books."""

import json
import os
import re
import subprocess
from pathlib import Path

from filelock import FileLock

from econbook.cache import digest
from econbook.errors import BookError, report
from econbook.quarto.install import USER_CACHE, installation

VERSIONS = {"katex": "0.19.9", "minisearch": "7.3.0"}
HOME = USER_CACHE / f"libraries-{digest(VERSIONS)[:8]}"
# Where their files go in the site.
FOLDER = "site_libs/econbook"
MATHS_STYLE = f"{FOLDER}/katex.css"
OLDER_FONT_FORMATS = re.compile(r',url\([^)]*\) format\("(?:woff|truetype)"\)')


def deno(*arguments: str) -> tuple[list[str], dict[str, str]]:
    """A command for the Deno that comes with Quarto, and its environment."""
    settings = {"DENO_DIR": str(HOME / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    # The system's certificates let it through a university's proxy.
    env = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **settings}
    return [installation().tools["deno"], *arguments], env


def library(name: str) -> Path:
    finished = HOME / ".installed"
    if not finished.exists():
        HOME.mkdir(parents=True, exist_ok=True)
        with FileLock(HOME / "lock"):
            if not finished.exists():
                _install()
                finished.touch()
    return HOME / "node_modules" / name


def _install() -> None:
    report(f"installing {' and '.join(VERSIONS)} from npm into {HOME}")
    (HOME / "package.json").write_text(json.dumps({"dependencies": VERSIONS}), encoding="ascii")
    command, env = deno("install", "--no-lock", "--quiet")
    done = subprocess.run(command, cwd=HOME, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BookError(f"could not install {' and '.join(VERSIONS)}: {done.stderr.strip()}")


def library_files() -> dict[str, bytes]:
    """What the site needs of them, with their licences, by address."""
    katex, search = library("katex"), library("minisearch")
    paths = {f"fonts/{font.name}": font for font in sorted(katex.glob("dist/fonts/*.woff2"))}
    paths |= {"minisearch.js": search / "dist/umd/index.js"}
    paths |= {"katex-licence.txt": katex / "LICENSE"}
    paths |= {"minisearch-licence.txt": search / "LICENSE.txt"}
    style = (katex / "dist/katex-swap.min.css").read_text(encoding="utf-8")
    files = {f"{FOLDER}/{name}": path.read_bytes() for name, path in paths.items()}
    return files | {MATHS_STYLE: OLDER_FONT_FORMATS.sub("", style).encode()}
