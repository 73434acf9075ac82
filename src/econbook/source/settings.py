"""Quarto's layers of settings: the extension, `_quarto.yml`, profiles, folders, front matter."""

import os
import posixpath
import re
from functools import reduce
from typing import Any

from econbook.errors import BookError
from econbook.files import parse_settings
from econbook.source.snapshot import Snapshot

Settings = dict[str, Any]
# The options that decide whether a cell runs, and whether its output is shown.
CELL_OPTIONS = ("eval", "error", "include", "output")


def merge(*layers: Settings) -> Settings:
    """As in Quarto, later layers win, mappings merge, and lists add up."""
    merged: Settings = reduce(_merge, layers, {})
    return merged


def _merge(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merge(old.get(key), value) for key, value in new.items()}
    if old and new and (isinstance(old, list) or isinstance(new, list)):
        return as_list(old) + [item for item in as_list(new) if item not in as_list(old)]
    return old if old and isinstance(new, list) and not new else new


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def section(settings: Settings, name: str, file: str = "_quarto.yml") -> Settings:
    found = {} if settings.get(name) is None else settings[name]
    if not isinstance(found, dict):
        raise BookError(f"{file}: `{name}` must hold lines of the form `name: value`")
    return found


def read_layer(snapshot: Snapshot, name: str) -> Settings:
    """A file's settings. An absent file has none."""
    if not snapshot.is_file(name):
        return {}
    return with_metadata_files(snapshot, parse_settings(snapshot.read_text(name), name), name)


def with_metadata_files(snapshot: Snapshot, settings: Settings, file: str) -> Settings:
    layers = [{key: value for key, value in settings.items() if key != "metadata-files"}]
    for name in as_list(settings.get("metadata-files")):
        name = posixpath.join(posixpath.dirname(file), str(name))
        layers.append(parse_settings(snapshot.read_text(name), name))
    return merge(*layers)


def read_config(snapshot: Snapshot) -> tuple[Settings, list[str]]:
    """`_quarto.yml` with the active profiles' files over it, and those profiles."""
    config, local = read_layer(snapshot, "_quarto.yml"), read_layer(snapshot, "_quarto.yml.local")
    choice = section(config, "profile") | section(local, "profile")
    active = re.findall("[^ ,]+", os.environ.get("QUARTO_PROFILE", ""))
    active = active or [str(name) for name in as_list(choice.get("default"))]
    groups = as_list(choice.get("group"))
    for group in groups if all(isinstance(group, list) for group in groups) else [groups]:
        active += [] if any(name in active for name in group) else group[:1]
    layers = [read_layer(snapshot, f"_quarto-{name}.yml") for name in reversed(active)]
    config = merge(config, *layers, local)
    return {key: value for key, value in config.items() if key != "profile"}, active


def format_options(layer: Settings, to: str) -> Settings:
    formats = layer.get("format")
    options = formats.get(to) if isinstance(formats, dict) else None
    return options if isinstance(options, dict) else {}


def cell_defaults(layers: list[Settings], to: str) -> Settings:
    """What the cells of a document with these layers get, for one format, unless they say else."""
    found: Settings = {}
    for layer in layers:
        for part in (layer, format_options(layer, to)):
            for key, value in part.items():
                if key in CELL_OPTIONS:
                    found[key] = value
                elif key == "execute" and isinstance(value, dict):
                    found |= value
    return found
