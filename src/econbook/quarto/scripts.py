"""The author's `pre-render` and `post-render` scripts, run once in the book's own folder."""

import asyncio
import os
import shlex
import sys

from econbook.errors import BookError
from econbook.processes import kill_tree
from econbook.quarto.install import installation
from econbook.source.project import Project, page_of
from econbook.source.settings import as_list


def scripts_of(project: Project, kind: str) -> list[str]:
    return [str(script) for script in as_list(project.section("project").get(kind))]


async def run_scripts(project: Project, kind: str, documents: list[str]) -> None:
    for script in scripts_of(project, kind):
        quarto = await asyncio.to_thread(installation)
        command = [word.strip('"') for word in shlex.split(script, posix=False)]
        if command[0].endswith(".py"):
            command.insert(0, sys.executable)
        elif command[0].lower().endswith((".ts", ".js", ".lua", ".r")):
            command[:0] = [quarto.program, "run"]
        pages = [
            os.path.relpath(project.output / page_of(name), project.root) for name in documents
        ]
        variables = {
            "QUARTO_PROJECT_DIR": str(project.root),
            "QUARTO_PROJECT_OUTPUT_DIR": str(project.output),
            "QUARTO_PROJECT_INPUT_FILES": "\n".join(documents),
            "QUARTO_PROJECT_OUTPUT_FILES": "\n".join(pages),
            "QUARTO_PROFILE": ",".join(project.profiles),
            # A script that calls Quarto must not wait for the build that waits for it.
            "ECONBOOK_ROUTED": "1",
        }
        if documents == project.pages:
            variables["QUARTO_PROJECT_RENDER_ALL"] = "1"
        env = quarto.environment(stock=True) | variables
        try:
            process = await asyncio.create_subprocess_exec(*command, cwd=project.root, env=env)
        except OSError as error:
            raise BookError(f"_quarto.yml: {kind} cannot run {script}: {error.strerror}") from None
        try:
            if await process.wait():
                raise BookError(f"_quarto.yml: the {kind} script {script} failed")
        except asyncio.CancelledError:
            kill_tree(process.pid)
            raise
