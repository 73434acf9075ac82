"""The terms that the book defines, which are its bold phrases, and what `glossary.yml` adds."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from econbook.errors import BookError
from econbook.files import parse_settings
from econbook.source.book import Book
from econbook.source.prose import DIV, HEADING, MATHS, Prose
from econbook.source.settings import as_list

FILE = "glossary.yml"
FIELDS = ("also", "spellings", "means")
# Starts the anchor of each definition on the site.
ANCHOR = "term-"
BOLD = re.compile(r"(?<![\\*])\*\*(?=\S)((?:[^*\n]|\*[^*\n]+\*)+?)(?<!\s)\*\*|\b__([^_\n]+)__\b")
# What a reader cannot be sent to, for it is folded away or in one format alone.
UNSEEN = re.compile(r"\.(solution|check|content-visible|content-hidden|hidden)\b")


@dataclass
class Term:
    # These are Markdown.
    name: str
    also: list[str] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    means: str = ""
    # Where it is first defined: the phrase in bold, its document, and the heading above it.
    written: str = ""
    document: str = ""
    heading: str = ""

    @property
    def names(self) -> list[str]:
        return [self.name, *self.also, *self.spellings]

    @property
    def anchor(self) -> str:
        return ANCHOR + "-".join(_words(self.name))


def _words(name: str) -> list[str]:
    plain = re.sub(r"[\u0300-\u036f'’^]", "", unicodedata.normalize("NFKD", name))
    return re.findall(r"[^\W_]+", plain.lower())


def key(name: str) -> str:
    """The same for names that differ only in case, spaces, marks or a plural s."""
    return re.sub(r"(?<=..)s$", "", "".join(_words(name)))


class Glossary:
    def __init__(self, book: Book) -> None:
        self.book = book

    @cached_property
    def entries(self) -> dict[str, Term]:
        """Those of the file, by the key of each of their names."""
        snapshot, found = self.book.project.snapshot, dict[str, Term]()
        text = snapshot.read_text(FILE) if snapshot.is_file(FILE) else ""
        for name, entry in parse_settings(text, FILE).items():
            term = _read_entry(str(name), entry or {})
            for other in term.names:
                if (first := found.setdefault(key(other), term)) is not term:
                    raise BookError(f"{FILE}: '{other}' names both '{first.name}' and '{name}'")
        return found

    @cached_property
    def terms(self) -> list[Term]:
        """In alphabetical order. An entry that no chapter defines is left out."""
        entries, found = self.entries, dict[str, Term]()
        for document in self.book.project.documents:
            for phrase, heading in _bold_phrases(self.book.prose[document]):
                term = entries.get(key(phrase)) or Term(phrase)
                if key(term.name) and key(term.name) not in found:
                    term.written, term.document, term.heading = phrase, document, heading
                    found[key(term.name)] = term
        return sorted(found.values(), key=lambda term: _words(term.name))

    def markdown(self) -> str:
        """The list that stands in a `::: {#glossary}` div."""
        return "\n".join(map(_entry, self.terms))


def glossary_faults(book: Book) -> list[str]:
    try:
        Glossary(book).markdown()
    except BookError as error:
        return [str(error)]
    return []


def _read_entry(name: str, entry: object) -> Term:
    entry = {"means": entry} if isinstance(entry, str) else entry
    if isinstance(entry, dict) and entry.keys() <= set(FIELDS):
        also, spellings, means = (as_list(entry.get(part)) for part in FIELDS)
        if len(means) <= 1 and all(isinstance(text, str) for text in also + spellings + means):
            return Term(name, also, spellings, " ".join("".join(means).split()))
    raise BookError(
        f"{FILE}: '{name}' may have only `also` and `spellings`, which are lists of names, and "
        "`means`, which is text; put quotes around any that is a number or holds a colon"
    )


def _bold_phrases(prose: Prose) -> Iterator[tuple[str, str]]:
    """Each with the heading above it. One that holds code or a computed value is no term."""
    sections, divs = [[str(prose.document.front_matter.get("title", ""))]], list[str]()
    for line in prose.uncoded:
        if div := DIV.fullmatch(line.text):
            divs = [*divs, div[1]] if div[1] else divs[:-1]
        elif any(map(UNSEEN.search, divs)):
            continue
        elif heading := HEADING.fullmatch(line.text):
            sections.append([sections[-1][0] if "\0" in heading[2] else heading[2]])
        else:
            sections[-1].append(line.text.strip() or "\n")
    for title, *lines in sections:
        # A star in a formula marks nothing.
        text = MATHS.sub(lambda maths: maths[0].replace("*", "∗"), " ".join(lines))
        phrases = map("".join, BOLD.findall(text))
        yield from ((phrase, title) for phrase in phrases if "\0" not in phrase)


def _entry(term: Term) -> str:
    others = "; ".join(f"[{name}]{{.other-name}}" for name in term.also)
    also = f"[Also: {others}.]{{.also}}" if others else ""
    words = f"[{term.written}]{{.written}}{term.heading or 'Definition'}"
    place = f"[{words}](</{term.document}#{term.anchor}>){{.defined-at}}"
    return (
        f"[{term.name}]{{.other-name}}\n:   {' '.join(filter(None, [term.means, also, place]))}\n"
    )
