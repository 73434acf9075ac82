"""What a `quarto` command does, whether typed after `econbook` or passed on by the engine."""

import argparse
import os
import re
import subprocess
from pathlib import Path

from econbook.quarto.install import WINDOWS, installation
from econbook.source.project import EXTENSION

FORMATS = {
    None: ("html", "typst"),
    "all": ("html", "typst"),
    "html": ("html",),
    "typst": ("typst",),
}


def run(arguments: list[str]) -> int:
    """A render of the site or the PDF is the pipeline's. Quarto does the rest, emptying nothing."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--to", "-t", nargs="?")
    parser.add_argument("--profile", nargs="?", default=os.environ.get("QUARTO_PROFILE"))
    parser.add_argument("--no-clean", action="store_true")
    options, rest = parser.parse_known_args(arguments)
    stock = "stock" in re.split("[ ,]", options.profile or "")

    if rest[:1] == ["render"] and len(rest) <= 2 and options.to in FORMATS and not stock:
        path = Path(rest[1] if rest[1:] else ".").resolve()
        root = next((f for f in [path, *path.parents] if (f / "_quarto.yml").is_file()), None)
        if root and (root / EXTENSION).is_dir() and path.exists():
            from econbook.commands import build

            os.environ["QUARTO_PROFILE"] = options.profile or ""
            build(root, FORMATS[options.to], path.relative_to(root).as_posix())
            return 0

    if rest[:1] in (["render"], ["preview"]) and not stock and not options.no_clean:
        arguments = [*arguments, "--no-clean"]
    quarto = installation()
    env = quarto.environment(stock=stock) | {"ECONBOOK_ROUTED": "1"}
    if not WINDOWS:
        os.execve(quarto.program, [quarto.program, *arguments], env)
    return subprocess.call([quarto.program, *arguments], env=env)
