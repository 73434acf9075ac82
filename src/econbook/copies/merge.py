"""Combines two sets of edits to the same text."""

from difflib import SequenceMatcher

# The lines from `start` up to `end` of the original, and what replaces them.
Edit = tuple[int, int, tuple[str, ...]]


def merge_edits(original: str, ours: str, theirs: str) -> str | None:
    """The text with both sets of edits, or None if they change the same lines differently."""
    lines = original.splitlines(keepends=True)
    merged: list[str] = []
    done = 0
    for start, end, new in sorted({*_edits(lines, ours), *_edits(lines, theirs)}):
        if start < done:
            return None
        merged += [*lines[done:start], *new]
        done = end
    return "".join(merged + lines[done:])


def _edits(lines: list[str], text: str) -> list[Edit]:
    new = text.splitlines(keepends=True)
    changes = SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
    return [(i, j, tuple(new[k:m])) for kind, i, j, k, m in changes if kind != "equal"]
