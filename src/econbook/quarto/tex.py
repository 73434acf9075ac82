"""Asks Pandoc which of the book's formulas it cannot convert, without rendering anything."""

import re
import subprocess

from econbook.quarto.install import installation
from econbook.quarto.log import bad_maths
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
    log = subprocess.run(
        [installation().tools["pandoc"], "--from=markdown", "--mathml"],
        input="\n\n".join(macros + formulas),
        capture_output=True,
        encoding="utf-8",
    ).stderr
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
