"""Gets from Quarto a page that knows nothing of the other pages' numbers.

Quarto would resolve a page's references from its last render of the rest. Here each becomes a
token for `outputs/pages.py` to fill in, and Quarto is asked only to word the page's own labels.
"""

import html
import json
import re
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import unquote

from econbook.cache import Entry
from econbook.quarto.stage import OUTPUT, Stage

UNRESOLVED = re.compile(r'<span class="quarto-unresolved-ref( ref-noprefix)?">([^<]*)</span>')
# Private-use characters around a label, which follows a minus if only its number is wanted.
REFERENCE = re.compile("\ue002(-?)([^\ue002]*)\ue002")
# Highlighted code, unless it has the annotations that Quarto goes on to number.
CODE = re.compile(
    r'(<pre class="(?![^"]*annotation)[^<>]*><code class="sourceCode[^<>]*>)(.*?)(?=</code>)', re.S
)
ASIDE = re.compile("\ue004(\\d+)\ue004")
OWN_LABELS = re.compile(r'<div id="own-labels">(.*?)</div>', re.DOTALL)
MAIN = re.compile(r"<main\b.*</main>", re.DOTALL)


@dataclass
class Numbers:
    """What other pages may need to know of a page."""

    # For each label: a reference to it, its number alone, and its caption.
    labels: dict[str, list[str]]
    anchors: list[str]
    # The label of the page as a whole.
    title_label: str | None
    notebook: str | None


def notebook_of(page: str) -> str | None:
    """The address of the notebook that a page offers."""
    link = re.search(r'class="notebook-link">\s*<a href="[^"]*?(notebooks/[^"]*)"', page)
    return unquote(html.unescape(link[1])) if link else None


class Reader:
    def __init__(self, address: str) -> None:
        self.address = address
        self.code: list[str] = []
        self.index: dict[str, Any] = {}

    def set_aside(self, stage: Stage) -> None:
        """Take the code out too: it is most of the elements, and Quarto is slow to walk them."""
        (index,) = (path for path in (stage.scratch / "xref").iterdir() if path.name != "INDEX")
        self.index = json.loads(index.read_text(encoding="utf-8"))
        path = stage.folder / self.address
        text = CODE.sub(self._set_aside, path.read_text(encoding="utf-8"))
        text = UNRESOLVED.sub(lambda m: f"<span>\ue002{'-' * bool(m[1])}{m[2]}\ue002</span>", text)
        questions = "".join(
            f'<span class="quarto-unresolved-ref{kind}">{html.escape(entry["key"])}</span>'
            for entry in self.index["entries"]
            for kind in ("", " ref-noprefix")
        )
        head, end, tail = text.rpartition("</body>")
        text = f'{head}<div id="own-labels">{questions}</div>{end}{tail}'
        path.write_text(text, encoding="utf-8", newline="\n")

    def _set_aside(self, code: re.Match[str]) -> str:
        self.code.append(code[2])
        return f"{code[1]}\ue004{len(self.code) - 1}\ue004"

    def harvest(self, stage: Stage) -> Entry:
        files = stage.cache.add_folder(stage.folder / OUTPUT)
        before, answers, after = OWN_LABELS.split(stage.cache.text(files[self.address]))
        text = ASIDE.sub(lambda aside: self.code[int(aside[1])], before + after)
        files[self.address] = stage.cache.add(text)

        words = iter(re.findall(r"<span[^>]*>(.*?)</span>", answers, re.DOTALL))
        labels = {
            entry["key"]: [next(words), next(words), html.escape(entry.get("caption") or "", False)]
            for entry in self.index["entries"]
        }
        options = self.index.get("options", {})
        numbers = Numbers(
            labels=dict(sorted(labels.items())),
            anchors=[html.unescape(name) for name in re.findall(r'<\w[^<>]* id="([^"]*)"', text)],
            title_label=options.get("chapter-id"),
            notebook=notebook_of(text),
        )
        return Entry(asdict(numbers), files)
