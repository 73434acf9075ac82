"""Turns Quarto's log into short messages that point at a line of the source."""

import difflib
import re

from econbook.build.source import Document

COMPLAINT = re.compile(r"^\W*(warn|warning|error|[EW](?=\)))\b", re.IGNORECASE | re.MULTILINE)
BAD_MATHS = re.compile(r"Could not convert TeX math (.*?), rendering as TeX:?(.*?)expecting", re.S)
# What Quarto, Pandoc or Typst says; what to look for in the source; what we say.
UNRESOLVED = [
    (r"Unable to resolve crossref @([\w:.-]*\w)", "@{}", "unresolved cross-reference @{}"),
    (r"label `<(.*?)>` does not exist", "{}", "unresolved cross-reference or link to {}"),
    (r"citation (\S+) not found", "@{}", "unresolved citation @{}"),
    (r"Unable to resolve link target: (?:.*/)?(.*)", "{}", "unresolved link to {}"),
    (r"file not found \(searched at (?:.*/)?(.*)\)", "{}", "there is no file {}"),
]
LONGEST_EXCERPT = 15


def diagnose(log: str, documents: list[Document], *, failed: bool) -> str | None:
    faults = [
        f"{locate(documents, needle.format(name))}: {cause.format(name)}"
        for pattern, needle, cause in UNRESOLVED
        for name in re.findall(pattern, log)
    ]
    for maths, detail in BAD_MATHS.findall(log):
        cause = detail.strip().splitlines()[-1].strip() if detail.strip() else "not valid TeX"
        faults.append(f"{_locate_maths(documents, maths, cause)}: maths does not convert: {cause}")
    if faults:
        return "\n".join(dict.fromkeys(faults))
    log = log.replace("WARN: Error encountered when rendering files", "")  # it names no cause
    complaint = COMPLAINT.search(log)
    if not complaint and not failed:
        return None
    lines = log[complaint.start() if complaint else 0 :].partition("Stack trace")[0].splitlines()
    lines = lines[:LONGEST_EXCERPT] if complaint else lines[-LONGEST_EXCERPT:]
    return "Quarto: " + "\n".join(lines).strip()


def locate(documents: list[Document], text: str) -> str:
    """The first line that holds `text` as a whole word."""
    pattern = re.compile(re.escape(text) + r"(?![A-Za-z0-9-])")
    for document in documents:
        for line in document.lines:
            if pattern.search(line.text):
                return line.where
    return documents[0].name if len(documents) == 1 else "the output of a cell"


def _locate_maths(documents: list[Document], maths: str, cause: str) -> str:
    """Macros and inline values are expanded by now, so the nearest line has to do."""
    if command := re.search(r"\\[A-Za-z]{2,}", cause):
        return locate(documents, command[0])
    pieces = {
        piece.strip(): line.where
        for document in documents
        for line in document.lines
        for piece in line.text.split("$")
    }
    longest = max(maths.strip().splitlines(), key=len).strip()
    return pieces[difflib.get_close_matches(longest, pieces, n=1, cutoff=0)[0]]
