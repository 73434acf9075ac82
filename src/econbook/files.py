"""Reading the files that authors edit."""

import hashlib
import mimetypes
import time
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from econbook.errors import BookError

# Some file systems keep times to two seconds, so a younger file can change without showing it.
SETTLED_SECONDS = 2
_digests: dict[Path, tuple[object, str]] = {}


def read_text(path: Path) -> str:
    """The file's text, without a byte-order mark and with plain line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path}: not UTF-8 text; save it again as UTF-8") from None
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}") from None


def parse_settings(text: str, file: object, first_line: int = 1) -> dict[str, Any]:
    """A YAML mapping, which starts on `first_line` of `file`."""
    try:
        settings = yaml.load(text, yaml.CSafeLoader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line = first_line + min(mark.line if mark else 0, text.count("\n"))
        raise BookError(f"{file}:{line}: invalid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise BookError(f"{file}:{first_line}: invalid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise BookError(f"{file}:{first_line}: expected YAML lines of the form `name: value`")
    return settings


def read_settings(path: Path) -> dict[str, Any]:
    return parse_settings(read_text(path), path)


@cache
def _media_types() -> mimetypes.MimeTypes:
    # Python's own table: on Windows the module's functions go by the registry, which varies.
    types = mimetypes.MimeTypes()
    for kind, ending in [("font/woff2", ".woff2"), ("image/webp", ".webp")]:
        types.add_type(kind, ending)
    return types


def media_type(name: str) -> str:
    return _media_types().guess_type(name)[0] or "application/octet-stream"


def file_digest(path: Path) -> str:
    """A digest of the file's bytes, or "" if there is no such file."""
    try:
        status = path.stat()
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if path in _digests and _digests[path][0] == stamp:
            return _digests[path][1]
        settled = time.time() - max(status.st_mtime, status.st_ctime) > SETTLED_SECONDS
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
    if settled:
        _digests[path] = (stamp, found)
    return found
