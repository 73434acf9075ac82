"""Turns the log of Quarto, Pandoc or Typst into short messages that point at a line."""

import re
from collections.abc import Iterator

from econbook.source.document import Document

COMPLAINT = re.compile(r"^\W*(WARN|WARNING|ERROR|[Ww]arning:|[Ee]rror:|[EW](?=\)))", re.MULTILINE)
BAD_MATHS = re.compile(r"Could not convert TeX math (.*?), rendering as TeX:?(.*?)expecting", re.S)
# What Quarto, Pandoc or Typst says; what to look for in the source; what we say.
UNRESOLVED = [
    (r"Unable to resolve crossref @([\w:.-]*\w)", "@{0}", "unresolved cross-reference @{0}"),
    (r"label `<(.*?)>` does not exist", "{0}", "unresolved cross-reference or link to {0}"),
    (r"citation (\S+) not found", "@{0}", "unresolved citation @{0}"),
    (r"Unable to resolve link target: (?:.*/)?(.*)", "{0}", "unresolved link to {0}"),
    (r"file not found \(searched at (?:.*[/\\])?(.*)\)", "{0}", "there is no file {0}"),
]
LONGEST_EXCERPT = 15


class QuartoError(Exception):
    """Carries the log of a job that failed or, if it `finished`, warned."""

    def __init__(self, log: str, *, finished: bool = False) -> None:
        super().__init__(log)
        self.finished = finished


def complains(log: str) -> bool:
    return bool(COMPLAINT.search(log))


def bad_maths(log: str) -> Iterator[tuple[str, str]]:
    """Each formula that Pandoc could not convert, and why."""
    for tex, detail in BAD_MATHS.findall(log):
        cause = detail.strip().splitlines()[-1].strip() if detail.strip() else "not valid TeX"
        yield tex, f"maths does not convert: {cause}"


def diagnose(log: str, documents: list[Document]) -> list[str]:
    """`documents` are those that the job read."""
    faults = [
        f"{where}: {cause.format(name)}"
        for pattern, needle, cause in UNRESOLVED
        for name in re.findall(pattern, log)
        for where in locate(documents, needle.format(name))
    ]
    place = f"{documents[0].name}: " if len(documents) == 1 else ""
    faults += [f"{place}{cause}, in {' '.join(tex.split()):.80}" for tex, cause in bad_maths(log)]
    if faults:
        return faults
    log = re.sub(r"WARN:? Error encountered when rendering files", "", log)  # it names no cause
    complaint = COMPLAINT.search(log)
    lines = log[complaint.start() if complaint else 0 :].partition("Stack trace")[0].splitlines()
    lines = [line for line in lines if line.strip()]
    excerpt = "\n".join(lines[:LONGEST_EXCERPT] if complaint else lines[-LONGEST_EXCERPT:])
    if "Theme file compilation failed" in excerpt or "_quarto.yml" in excerpt:
        place = ""
    return [f"{place}Quarto: {excerpt or 'it stopped without a word'}"]


def locate(documents: list[Document], text: str) -> list[str]:
    """Each line that holds `text` as a whole word."""
    pattern = re.compile(re.escape(text) + r"(?![A-Za-z0-9-])")
    found = [line.where for d in documents for line in d.lines if pattern.search(line.text)]
    return found or [documents[0].name if len(documents) == 1 else "the output of a cell"]
