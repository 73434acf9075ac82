"""The `econbook` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import os
import re
import signal
import sys
from pathlib import Path

from econbook.errors import BookError

INTERRUPTED = 130


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if sys.argv[1:2] == ["quarto"]:
            sys.exit(_quarto(sys.argv[2:]))
        arguments = _parser().parse_args()
        arguments.run(arguments)
    except (BookError, OSError) as error:
        sys.exit(f"error: {str(error).replace(f'{Path.cwd()}{os.sep}', '')}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="econbook", description="Build the course book.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run, name, text in [
        (_build, "build", "write the site, the PDF and the notebooks"),
        (_preview, "preview", "serve the site on this computer, following each edit"),
        (_check, "check", "look for faults and typed results in the chapters' source"),
        (_new, "new", "copy the book into a new folder"),
        (_results, "results", "print one chapter's results (Quarto calls this)"),
        (_notebooks, "notebooks", "write the notebooks after a render (Quarto calls this)"),
    ]:
        command = commands.add_parser(name, help=text, description=text)
        command.add_argument("dir", type=Path, default=".", nargs=None if run is _new else "?")
        command.set_defaults(run=run)
    commands.choices["preview"].add_argument("--port", type=int, default=4200)
    commands.choices["preview"].add_argument("--no-browser", action="store_true")
    commands.choices["results"].add_argument("--file", required=True)
    commands.choices["results"].add_argument(
        "--ahead", action="store_true", help="first run every chapter that needs it, side by side"
    )
    commands.add_parser("quarto", help="run the book's Quarto with the book's Python")
    return parser


def _quarto(arguments: list[str]) -> int:
    from econbook.build.quarto import WINDOWS, quarto_command

    profiles = " ".join([*arguments, os.environ.get("QUARTO_PROFILE", "")])
    program, env = quarto_command(stock="stock" in re.split("[ ,=]", profiles))
    if not WINDOWS:
        os.execve(program, [program, *arguments], env)
    import subprocess

    return subprocess.call([program, *arguments], env=env)


def _build(arguments: argparse.Namespace) -> None:
    from econbook.build.book import build

    build(arguments.dir)


def _preview(arguments: argparse.Namespace) -> None:
    from econbook.build.server import preview

    preview(arguments.dir, arguments.port, open_browser=not arguments.no_browser)


def _check(arguments: argparse.Namespace) -> None:
    from econbook.build.lint import check_sources
    from econbook.build.project import Project
    from econbook.build.source import read_book
    from econbook.build.typed_numbers import typed_numbers

    project = Project(arguments.dir)
    documents = read_book(project)
    check_sources(project, documents)
    if faults := [fault for document in documents for fault in typed_numbers(document)]:
        raise BookError("\n".join(dict.fromkeys(faults)))
    print(f"no faults in {len(documents)} files")


def _new(arguments: argparse.Namespace) -> None:
    from econbook.build.scaffold import new_book

    new_book(arguments.dir)
    print(f"copied the book into {arguments.dir}; `econbook build` builds it")


def _results(arguments: argparse.Namespace) -> None:
    from econbook.build.execute import Executor, worker_count
    from econbook.build.lint import check_sources
    from econbook.build.project import Project
    from econbook.build.source import read_book, read_document

    project = Project(arguments.dir)
    document = read_document(project, arguments.file)
    check_sources(project, [document])
    documents = read_book(project)
    executor = Executor(project, [*documents, document])
    if arguments.ahead:
        from concurrent.futures import ThreadPoolExecutor

        # A chapter that fails here fails again, and is reported, when Quarto asks for it.
        with ThreadPoolExecutor(worker_count()) as workers:
            for other in documents:
                workers.submit(executor.fetch_or_run, other)
    sys.stdout.write(executor.results(document))


def _notebooks(arguments: argparse.Namespace) -> None:
    if os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
        from econbook.build.notebooks import write_notebooks
        from econbook.build.project import Project
        from econbook.build.source import read_book

        project = Project(arguments.dir)
        site = project.root / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]
        if (site / "index.html").exists():
            write_notebooks(project, read_book(project), site)
