"""The PDF, from each chapter's Typst. A chapter is converted again only when it has changed."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING

from econbook.cache import Entry, Tree, digest
from econbook.errors import report
from econbook.execute.results import Results
from econbook.quarto import typst
from econbook.quarto.log import QuartoError
from econbook.quarto.resident import Job
from econbook.source.checks.maths import MACRO
from econbook.source.mentions import typst_options
from econbook.source.prose import Prose, without_code

if TYPE_CHECKING:
    from econbook.pipeline import Build

# Starting Pandoc costs half as much as converting a chapter, so so many are converted together.
BATCH = 9
# Typst needs about a kilobyte of memory for each byte of source. Past this, a Quarto makes room.
LONG_BOOK = 700_000
# What Pandoc looks up across all that it reads: footnotes, links by name, numbered examples.
SHARED_NAMES = re.compile(r"\[\^|\[[^\]@]{2,}\](?![({])|^\s*\(?@[\w-]*[.)]\s", re.MULTILINE)


async def make_pdf(build: "Build") -> Tree:
    frame, chapters = await asyncio.gather(build.frame(), _chapters(build))
    files = build.jobs.shared | typst.join(frame, chapters, build.cache)
    options = typst_options(build.project)

    async def typeset() -> Tree:
        report("typesetting the PDF")
        long = build.cache.path(files[frame.value]).stat().st_size > LONG_BOOK
        try:
            async with build.tools.renderer.one_fewer() if long else nullcontext():
                return await typst.typeset(frame, files, options, build.cache)
        except QuartoError as error:
            raise build.explain(error, build.project.documents) from None

    return await build.cached("pdf", digest(files, options), typeset)


async def _chapters(build: "Build") -> list[Entry]:
    names = build.project.documents
    pending = [build.results(name, "typst") for name in names]
    waiting: dict[object, dict[str, tuple[Results, Job]]] = {}
    batches: list[Awaitable[dict[str, Entry]]] = []
    for name, ready in zip(names, pending, strict=True):
        results = await ready
        job = build.jobs.chapters({name: results})
        company = name if build.tools.renderer.stored(job) else _company(build, name, results)
        waiting.setdefault(company, {})[name] = (results, job)
        if company == name or len(waiting[company]) == BATCH:
            batches.append(build.tasks.spawn(_convert(build, waiting.pop(company))))
    batches += [build.tasks.spawn(_convert(build, batch)) for batch in waiting.values()]
    entries = {name: e for batch in await asyncio.gather(*batches) for name, e in batch.items()}
    return [entries[name] for name in names]


def _company(build: "Build", name: str, results: Results) -> object:
    """The same for chapters that give the same Typst together as alone; else the chapter's name."""
    prose, book = build.book.prose[name], build.book
    text = "\n".join([*(line.text for line in prose.bare), without_code(results.printed)])
    # Pandoc tells headings of the same words apart by a number, which a link may hold.
    links = (mark.name for other in book.prose.values() for mark in other.links)
    numbered = any(re.search(r"#.*-\d+$", link) and not book.owners(link[1:]) for link in links)
    if numbered or prose.holds_bibliography or SHARED_NAMES.search(text):
        return name
    macros = tuple(filter(MACRO.match, [*_texts(prose), *results.printed.split("\n")]))
    # One that defines no macros goes with the first that does, unless it would pick one of them up.
    defined = (tuple(filter(MACRO.match, _texts(other))) for other in book.prose.values())
    usual = next(filter(None, defined), ())
    names = [found[1] for line in usual if (found := re.search(r"\\\w+\W*(\\\w+)", line))]
    source = "".join(
        [*prose.document.texts.values(), results.printed, build.jobs.glossary_of(name)]
    )
    return macros if macros or any(name in source for name in names) else usual


def _texts(prose: Prose) -> list[str]:
    return [line.text for line in prose.lines]


async def _convert(build: "Build", batch: dict[str, tuple[Results, Job]]) -> dict[str, Entry]:
    renderer = build.tools.renderer
    if len(batch) > 1:
        together = build.jobs.chapters({name: results for name, (results, _) in batch.items()})
        # If that fails, the chapter at fault fails again alone, and is named.
        with suppress(QuartoError):
            whole = await renderer.render(together)
            for name, (_, job) in batch.items():
                renderer.store(job, typst.part_of(whole, name, job.own, build.cache))
    entries = await asyncio.gather(*(build.render(job) for _, job in batch.values()))
    return dict(zip(batch, entries, strict=True))
