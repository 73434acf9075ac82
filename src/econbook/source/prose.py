"""What can be read from a document's prose without Pandoc: its labels, references and links."""

import html
import re
from functools import cached_property
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from econbook.source.document import Document, Line

FENCE = re.compile(r"[\s>]*(`{3,}|~{3,})([^`]*)")
ITEM = re.compile(r"\s*([-*+:~]|\(?[\w#@]+[.)]|\[\^.*\]:)\s")
NOT_MARKDOWN = re.compile(r"<!--.*?-->|<(script|style|pre)\b.*?</\1>", re.DOTALL)
CODE = re.compile(r"(?<![`\\])(`+)(?!`)(?:[^\n]|\n(?!\s*\n))*?(?<!`)\1(?!`)")
# Pandoc's rules: maths ends at the next dollar sign, and never runs past a blank line.
INSIDE = r"(?:\\text\{[^{}\n]*\}|\\.|[^$\\\n]|\\?\n(?![ \t]*(?:\n|:::)))++"
MATHS = re.compile(rf"\\.|\$\$({INSIDE})\$\$|\$\$|\$(?!\s)({INSIDE})(?<!\s)\$(?!\d)")
ADDRESS = re.compile(r"""\]\([^)\n]*\)|\w+://\S+|alt=(["']).*?\1|\{\{<.*?>\}\}""")
LABEL = re.compile(r"\{(?:[^{}]*\s)?#([A-Za-z][\w:.-]*)")
CITATION = re.compile(r"(?<![\w\\])@(\w+(?:[:.#$%&+?<>~/-]\w+)*)")
EXAMPLE = re.compile(r"\s*\(?@([\w-]+)[.)] ")
LINK = re.compile(
    r"""\]\(\s*(?:<([^>\n]+)>|((?:[^()\n]|\([^()\n]*\))+?))(?:\s+["'][^\n]*?["'])?\s*\)"""
    r"""|^ *\[(?!\^)[^\]\n]+\]: +(\S+)|<\w+ [^>\n]*?\b(?:src|href)=["']([^"'\n]+)"""
)
HEADING = re.compile(r"(#{1,6})\s+(.*?)\s*#*\s*(\{[^{}]*\})?\s*")
DIV = re.compile(r"\s*:{3,}\s*(.*?)[\s:]*")
CAPTIONS = ("fig-cap", "fig-subcap", "tbl-cap", "tbl-subcap", "lst-cap")


class Mark(NamedTuple):
    """A label, reference or address, and the place that holds it."""

    name: str
    where: str


class Formula(NamedTuple):
    tex: str
    line: Line


def _blank(match: re.Match[str], mark: str = "") -> str:
    return mark + "\n" * match[0].count("\n")


def _mask_maths(match: re.Match[str]) -> str:
    kept = match[0] == "$$" or re.fullmatch(r"\\[A-Za-z]", match[0])
    return match[0] if kept else _blank(match, "\0")


def without_code(text: str) -> str:
    """Each code span becomes a NUL."""
    return CODE.sub(lambda code: _blank(code, "\0"), text)


def citations_in(text: str) -> list[str]:
    """The keys after each @ in some Markdown, whether of labels or of the bibliography."""
    return CITATION.findall(ADDRESS.sub(" ", without_code(text))) if "@" in text else []


def addresses_in(text: str) -> list[str]:
    return [html.unescape("".join(groups)) for groups in LINK.findall(text)]


class Prose:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def lines(self) -> list[Line]:
        """The prose, with comments and blocks of code blanked out."""
        found, fence, in_list, indented_code, after_blank = [], "", False, False, True
        for line in self.document.prose:
            match = FENCE.fullmatch(line.text)
            if line.text.strip() and not fence:
                indented = line.text.startswith(("    ", "\t"))
                indented_code = indented and not in_list and (indented_code or after_blank)
                in_list = bool(ITEM.match(line.text) and not indented_code) or (
                    in_list and (line.text[0].isspace() or not after_blank)
                )
            after_blank = not line.text.strip()
            found.append(line._replace(text="") if fence or match or indented_code else line)
            if match and not fence:
                fence = match[1]
            elif match and match[1].startswith(fence) and not match[2].strip():
                fence = ""
        return self._with_text(found, NOT_MARKDOWN.sub(_blank, _joined(found)))

    @cached_property
    def _uncoded(self) -> str:
        return without_code(_joined(self.lines))

    @cached_property
    def uncoded(self) -> list[Line]:
        """The same, with a NUL for each code span and inline expression."""
        return self._with_text(self.lines, self._uncoded)

    @cached_property
    def bare(self) -> list[Line]:
        """The same again, with a NUL also for each formula and escaped character."""
        return self._with_text(self.lines, MATHS.sub(_mask_maths, self._uncoded))

    @cached_property
    def formulas(self) -> list[Formula]:
        """The maths, with a NUL for each inline expression."""
        found, number, place = [], 0, 0
        for match in MATHS.finditer(self._uncoded):
            if tex := match[1] or match[2]:
                number, place = (
                    number + self._uncoded.count("\n", place, match.start()),
                    match.start(),
                )
                found.append(Formula(tex, self.lines[number]))
        return found

    @cached_property
    def labels(self) -> list[Mark]:
        title = Line(self.document.name, 1, str(self.document.front_matter.get("title")))
        found = [
            Mark(label, line.where)
            for line in [title, *self.uncoded]
            if "#" in line.text
            for label in LABEL.findall(line.text)
        ]
        for cell in self.document.cells:
            names = [cell.options[key] for key in ("label", "lst-label") if key in cell.options]
            found += [Mark(str(name), cell.where()) for name in names]
        # A listing's label is on its fence, which `lines` blanks out.
        for line in self.document.prose:
            if listing := re.match(r"\s*```\s*\{[^}]*#(lst-[\w-]+)", line.text):
                found.append(Mark(listing[1], line.where))
        return found

    @cached_property
    def headings(self) -> list[re.Match[str]]:
        """Each heading's marks, words and attributes."""
        matches = (HEADING.fullmatch(line.text) for line in self.lines if line.text[:1] == "#")
        return [match for match in matches if match]

    @cached_property
    def anchors(self) -> set[str]:
        """What a link may point to, besides the labels: Pandoc's names for headings, and HTML."""
        found = set(re.findall(r"""\bid=["']([^"']+)""", _joined(self.document.prose)))
        for heading in self.headings:
            words = re.sub(r"[^\w\s.-]", "", re.sub(r"\]\([^)]*\)", "", heading[2])).lower()
            name = re.sub(r"^[\W\d_]+", "", "-".join(words.split())) or "section"
            names = (f"{name}-{repeat}" if repeat else name for repeat in count())
            found.add(next(name for name in names if name not in found))
        return found

    @cached_property
    def citations(self) -> list[Mark]:
        """Each @key, in the order of the text."""
        examples = {found[1] for line in self.bare if (found := EXAMPLE.match(line.text))}
        passages = [(line.where, line.text) for line in self.bare if "@" in line.text]
        passages += self.captions
        marks = [Mark(key, where) for where, text in passages for key in citations_in(text)]
        return [mark for mark in marks if mark.name not in examples]

    @cached_property
    def captions(self) -> list[tuple[str, str]]:
        """The place and the text of each cell's captions."""
        cells = self.document.cells
        return [
            (c.where(), str(c.options[key])) for c in cells for key in CAPTIONS if key in c.options
        ]

    @cached_property
    def links(self) -> list[Mark]:
        """The address of each link and image that stays within the book."""
        passages = [(line.where, line.text) for line in self.bare] + self.captions
        return [
            Mark(unquote(address), where)
            for where, text in passages
            for address in addresses_in(text)
            if not re.match(r"[A-Za-z][\w+.-]*:|//", address) and not re.search("[\0{]", address)
        ]

    @cached_property
    def holds_bibliography(self) -> bool:
        return any(label.name == "refs" for label in self.labels)

    @staticmethod
    def _with_text(lines: list[Line], text: str) -> list[Line]:
        pairs = zip(lines, text.split("\n"), strict=False)
        return [line if line.text == new else line._replace(text=new) for line, new in pairs]


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)
