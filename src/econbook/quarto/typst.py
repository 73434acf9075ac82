"""Joins the chapters' Typst into the frame that Quarto laid out, and has Typst make the PDF."""

import asyncio
import re
import subprocess
import tempfile
from pathlib import Path

from econbook.cache import Cache, Entry, Tree
from econbook.processes import kill_tree
from econbook.quarto.install import installation
from econbook.quarto.log import QuartoError, complains
from econbook.quarto.stage import Stage

# Starts our comments in the Typst. Its private-use character is in no text of the book's.
MARK = "// \ue003"
# Quarto defines some things only for the chapters that use them. They go here in the frame.
DEFINITIONS = f"{MARK} definitions"
CHAPTER_TEMPLATE = f"$for(header-includes)$\n$header-includes$\n{DEFINITIONS}\n$endfor$\n$body$\n"
TEXT = re.compile(rf"^{MARK} start of ([^\n]*)\n(.*?)^{MARK} end\n", re.M | re.S)
LABEL = re.compile(r"^(=+ .*\n)<([^<>\s]+)>\n", re.MULTILINE)
NOT_SHOWN = (".qmd", "_quarto.yml")
# Where Quarto downloads a brand's fonts to.
FONTS = ".quarto/typst/fonts"


def marked(name: str, text: str) -> str:
    """A chapter's Markdown, between marks by which to find its Typst."""
    start, end = (f"```{{=typst}}\n{MARK} {mark}\n```" for mark in (f"start of {name}", "end"))
    return f"{start}\n\n{text}\n\n{end}\n"


def harvest(stage: Stage) -> Entry:
    """The value is the name of the Typst file, which is among the figures and other files."""
    files = stage.made()
    fonts = stage.cache.add_folder(stage.folder / FONTS)
    (source,) = (name for name in files if name.endswith(".typ"))
    shown = {name: file for name, file in stage.own.items() if not name.endswith(NOT_SHOWN)}
    return Entry(source, shown | files | {f"{FONTS}/{name}": font for name, font in fonts.items()})


def part_of(batch: Entry, name: str, own: Tree, cache: Cache) -> Entry:
    """One chapter of several, whose `own` files are those that it would be converted with alone."""
    text = _text(batch, cache)
    (body,) = (found for found in TEXT.finditer(text) if found[1] == name)
    head = text[: text.rfind(DEFINITIONS) + len(DEFINITIONS)] if DEFINITIONS in text else ""
    shown = {n: file for n, file in batch.files.items() if n in own or n in body[2]}
    return Entry(batch.value, shown | {batch.value: cache.add(f"{head}\n{body[0]}")})


def join(frame: Entry, chapters: list[Entry], cache: Cache) -> Tree:
    """The whole book's Typst, under the frame's name, and the files that it shows."""
    book = _text(frame, cache)
    definitions: dict[str, None] = {}
    bodies: dict[str, str] = {}
    files: Tree = {}
    for chapter in chapters:
        text = _text(chapter, cache)
        bodies |= dict(TEXT.findall(text))
        definitions |= dict.fromkeys(part.strip() for part in text.split(DEFINITIONS)[:-1])
        files |= {name: file for name, file in chapter.files.items() if name != chapter.value}
    missing = "\n".join(definition for definition in definitions if definition not in book)
    book = TEXT.sub(lambda found: bodies[found[1]], book.replace(DEFINITIONS, missing))

    # A heading keeps the name that Pandoc gave it only if it is the first that a link may mean.
    linked = set(re.findall(r"\(<([^<>\s]+)>", book))

    def heading(found: re.Match[str]) -> str:
        kept = found[2] in linked or found[2].startswith("sec-")
        linked.discard(found[2])
        return found[0] if kept else found[1]

    return files | frame.files | {frame.value: cache.add(LABEL.sub(heading, book))}


def _text(entry: Entry, cache: Cache) -> str:
    return cache.text(entry.files[entry.value]).replace("\r\n", "\n")


def pdf_name(frame: Entry) -> str:
    return Path(frame.value).with_suffix(".pdf").name


async def typeset(frame: Entry, files: Tree, options: list[str], cache: Cache) -> Tree:
    quarto = await asyncio.to_thread(installation)
    resources = quarto.share / "formats" / "typst"
    source, pdf = frame.value, pdf_name(frame)
    with tempfile.TemporaryDirectory(prefix="econbook-") as folder:
        cache.copy_out(files, Path(folder))
        process = await asyncio.create_subprocess_exec(
            *(quarto.tools["typst"], "compile", "--root", ".", "--font-path", "."),
            *("--font-path", resources / "fonts", "--package-cache-path", resources / "packages"),
            *(*options, "--", source, pdf),
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        try:
            log = (await process.communicate())[0].decode(errors="replace")
        except asyncio.CancelledError:
            kill_tree(process.pid)
            await process.communicate()
            raise
        if process.returncode or complains(log):
            raise QuartoError(log)
        return {pdf: cache.add_file(Path(folder, pdf))}
