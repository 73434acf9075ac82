"""Reading the files that authors edit."""

from pathlib import Path
from typing import Any

import yaml

from econbook.errors import BookError


def read_text(path: Path) -> str:
    """The file's text, without a byte-order mark and with plain line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path}: not UTF-8 text; save it again as UTF-8") from None
    except OSError as error:
        raise BookError(f"{path}: {error.strerror}") from None


def parse_settings(text: str, where: object) -> dict[str, Any]:
    """A YAML mapping. `where` names its place in an error."""
    try:
        settings = yaml.load(text, yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        raise BookError(f"{where}: invalid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise BookError(f"{where}: expected YAML lines of the form `name: value`")
    return settings


def read_settings(path: Path) -> dict[str, Any]:
    return parse_settings(read_text(path), path)
