"""The `econbook` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from econbook.errors import BookError

INTERRUPTED = 130
# Each command is the function of its name in a module.
COMMANDS = {
    "build": ("commands", "write the site, the PDF and the notebooks"),
    "preview": ("preview.server", "serve the site on this computer, following each edit"),
    "check": ("commands", "name every fault that can be found without running the chapters"),
    "clean": ("commands", "remove what builds wrote, and the cache"),
    "new": ("copies.new", "copy the book into a new folder"),
    "upgrade": ("copies.upgrade", "bring a copy's extension up to date, keeping its owner's edits"),
    "results": ("hooks", "print one chapter's results (Quarto calls this)"),
    "glossary": ("hooks", "print the glossary as Markdown (Quarto calls this)"),
    "finish": ("hooks", "set the maths and write the notebooks (Quarto calls this)"),
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        if sys.argv[1:2] == ["quarto"]:
            sys.exit(import_module("econbook.quarto.command").run(sys.argv[2:]))
        arguments = vars(_parser().parse_args())
        name = arguments.pop("command")
        getattr(import_module(f"econbook.{COMMANDS[name][0]}"), name)(**arguments)
    except (BookError, OSError) as error:
        sys.exit(f"error: {str(error).replace(f'{Path.cwd()}{os.sep}', '')}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="econbook", description="Build the course book.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for name, (_, text) in COMMANDS.items():
        command = commands.add_parser(name, help=text, description=text)
        many = None if name == "new" else "?"
        command.add_argument("root", metavar="dir", type=Path, default=".", nargs=many)
    commands.choices["preview"].add_argument("--port", type=int, default=4200)
    commands.choices["preview"].add_argument("--no-browser", action="store_true")
    commands.choices["results"].add_argument("--file", dest="name", required=True)
    commands.choices["results"].add_argument("--to", choices=["html", "typst"], default="html")
    commands.add_parser("quarto", help="run the book's Quarto with the book's Python")
    return parser
