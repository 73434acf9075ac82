"""Stands in for Quarto's Sass compiler, which would compile Bootstrap afresh on every render.

Quarto calls it as `econbook-sass INPUT OUTPUT OPTIONS`, with INPUT in a folder of `.quarto`.
"""

import hashlib
import os
import sys
from pathlib import Path

COMPILER = "ECONBOOK_SASS"


def main() -> None:
    source, output = Path(sys.argv[1]), Path(sys.argv[2])
    key = hashlib.sha256(source.read_bytes())
    for option in dict.fromkeys(sys.argv[3:]):
        folder = option.removeprefix("--load-path=")
        if folder == option or folder.startswith(os.environ["QUARTO_SHARE_PATH"]):
            key.update(option.encode())
        else:
            for path in sorted(Path(folder).rglob("*.*ss")):
                key.update(path.read_bytes())
    stored = source.parents[1] / f"econbook-{key.hexdigest()}.css"

    seal, _, css = (stored.read_bytes() if stored.is_file() else b"").partition(b"\n")
    if seal == _seal(css):
        output.write_bytes(css)
        return

    import subprocess

    if status := subprocess.call([os.environ[COMPILER], *sys.argv[1:]]):
        sys.exit(status)
    css = output.read_bytes()
    stored.write_bytes(_seal(css) + b"\n" + css)


def _seal(css: bytes) -> bytes:
    return hashlib.sha256(css).hexdigest().encode()
