"""Colours in `_brand.yml` that Sass, Typst or a chapter's figure would trip over."""

from collections.abc import Iterator

from tinycss2.color3 import parse_color

from econbook.source.project import Project
from econbook.source.settings import read_layer, section

BRAND = "_brand.yml"


def brand_faults(project: Project) -> Iterator[str]:
    colours = section(read_layer(project.snapshot, BRAND), "color", BRAND)
    palette = section(colours, "palette", BRAND)
    roles = {role: value for role, value in colours.items() if role != "palette"}
    # A role, such as `primary`, may name another colour, and may differ in light and dark.
    for entries, names in ((palette, []), (roles, [*palette, *roles])):
        for name, given in entries.items():
            for value in given.values() if isinstance(given, dict) else [given]:
                if value not in names and not (isinstance(value, str) and parse_color(value)):
                    yield (
                        f"{BRAND}:{_line_of(project, name)}: {name} is not a colour, but "
                        f'{value or "empty"}; write one in quotes, such as "#2774AE"'
                    )


def _line_of(project: Project, name: str) -> int:
    lines = project.snapshot.read_text(BRAND).split("\n")
    return next((n for n, line in enumerate(lines, 1) if line.strip().startswith(f"{name}:")), 1)
