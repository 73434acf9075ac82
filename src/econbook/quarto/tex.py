"""Asks Pandoc about the book's formulas, without rendering anything."""

import json
import re
import subprocess

from econbook.quarto.install import installation
from econbook.quarto.log import QuartoError, bad_maths
from econbook.source.checks.maths import MACRO
from econbook.source.prose import Prose


def tex_faults(prose: Prose) -> list[str]:
    # Each formula starts with its number, which Pandoc's warning repeats.
    formulas = [
        f"$${{{number}}} {formula.tex.replace(chr(0), '1')}$$"
        for number, formula in enumerate(prose.formulas)
    ]
    if not formulas:
        return []
    macros = [line.text for line in prose.lines if MACRO.match(line.text)]
    log = _pandoc("\n\n".join(macros + formulas), "--from=markdown", "--mathml").stderr
    faults = []
    for tex, cause in bad_maths(log):
        if number := re.match(r"\{(\d+)\}", tex):
            formula = prose.formulas[int(number[1])]
            command = re.search(r"\\[A-Za-z]+", cause)
            below = (
                formula.tex.partition(command[0])[0]
                if command and command[0] in formula.tex
                else ""
            )
            line = formula.line._replace(number=formula.line.number + below.count("\n"))
            faults.append(f"{line.where}: {cause}")
    return faults


def standard_tex(tex: str) -> str:
    """The same formula in the commonest commands, by way of MathML."""
    done = _pandoc(f"$${tex}$$", "--from=markdown", "--mathml")
    if any(bad_maths(done.stderr)):
        raise QuartoError(done.stderr)
    mathml = re.sub(r"(?s)<annotation\b.*?</annotation>", "", done.stdout)
    blocks = json.loads(_pandoc(mathml, "--from=html", "--to=json").stdout)["blocks"]
    found = [inline["c"][1] for block in blocks for inline in block["c"] if inline["t"] == "Math"]
    return "".join(found) or tex


def _pandoc(text: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [installation().tools["pandoc"], *options]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
