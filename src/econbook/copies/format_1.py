"""In format 1, `_quarto.yml` held the settings that the extension now contributes."""

import io
from typing import Any

from ruamel.yaml import YAML

from econbook.source.settings import as_list

MOVED = {
    "project": {"execute-dir": None, "post-render": None},
    "book": {"favicon": None, "search": None},
    "fig-format": None,
    "execute": {"warning": None},
    "filters": None,
    "format": None,
}
# Still the author's to choose.
KEPT = "toc-depth"


def move_settings(config_text: str, manifest_text: str, original_text: str) -> tuple[str, str]:
    """The two files, once the settings that the owner left alone are gone from `_quarto.yml`.

    Those that the owner changed or added stay, and those that they removed leave the extension too.
    """
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    config, manifest, original = map(yaml.load, (config_text, manifest_text, original_text))
    contributed = manifest["contributes"]["project"]
    before = _dump(yaml, manifest)
    for key, within in MOVED.items():
        default = {name: original[key][name] for name in within} if within else original[key]
        _move(config, contributed, key, default)
    config["project"]["type"] = "econbook"
    formats = config["format"] = config.get("format") or {}
    if isinstance(formats, dict):
        for to in ("html", "typst"):
            if not isinstance(formats.get(to), dict):
                formats[to] = {}
    after = _dump(yaml, manifest)
    return _dump(yaml, config), manifest_text if after == before else after


def _move(config: Any, contributed: Any, key: str, default: Any) -> None:
    theirs = config.get(key)
    if key == KEPT or key not in contributed:
        return
    if isinstance(default, dict) and (isinstance(theirs, dict) or key not in config):
        for name in default:
            _move(theirs or {}, contributed[key], name, default[name])
    elif theirs == default:
        del config[key]
    elif key == "post-render":
        scripts = [script for script in as_list(theirs) if script != default]
        config.update({key: scripts}) if scripts else config.pop(key, None)
    elif isinstance(default, list) and as_list(theirs)[: len(default)] == default:
        # Quarto adds a book's list to the extension's.
        del theirs[: len(default)]
    elif key not in config or isinstance(default, list | dict):
        del contributed[key]
    if config.get(key) == {} and key not in ("html", "typst"):
        del config[key]
    if contributed.get(key) == {} and key not in ("html", "typst"):
        del contributed[key]


def _dump(yaml: YAML, settings: Any) -> str:
    text = io.StringIO()
    yaml.dump(settings, text)
    return text.getvalue()
