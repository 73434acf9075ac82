"""Gets a chapter's results, from the cache or by running it, in the form Quarto wants."""

import json
import os
import time

from econbook.build import cache
from econbook.build.cache import Result
from econbook.build.project import Project
from econbook.build.source import Document
from econbook.errors import BookError, report


def worker_count() -> int:
    asked = os.environ.get("ECONBOOK_WORKERS", "")
    if asked and not (asked.isdecimal() and int(asked) > 0):
        raise BookError(f"ECONBOOK_WORKERS must be a positive whole number, not '{asked}'")
    return int(asked) if asked else min(os.cpu_count() or 1, 8)


class Executor:
    """Results for the book's files as they stood when this object was made."""

    def __init__(self, project: Project, documents: list[Document]) -> None:
        self.project = project
        self.text = {line.file for document in documents for line in document.prose}
        self.inputs = cache.hash_inputs(project, self.text)

    def results(self, document: Document) -> str:
        """One line of JSON for the engine shim: the chapter's name and each step's outputs."""
        steps = []
        for step, result in zip(document.steps, self.fetch_or_run(document), strict=True):
            for warning in result["warnings"]:
                report(f"{step.where()}: warning: {warning.strip()}")
            shown = step.options.get("include", True) and step.options.get("output", True)
            if shown and _has_figure(result) and not str(step.options.get("fig-alt") or "").strip():
                raise BookError(f"{step.where()}: this figure has no alt text; add #| fig-alt:")
            steps.append({"code": step.code, "inline": step.inline, "outputs": result["outputs"]})
        return json.dumps({"name": document.name, "steps": steps}) + "\n"

    def fetch_or_run(self, document: Document) -> list[Result]:
        key = cache.key_of(document, self.inputs)
        stored = cache.fetch(self.project, document.name, key)
        if stored or not document.steps:
            return stored or []
        from econbook.build.worker import run_in_process

        start = time.perf_counter()
        results = run_in_process(self.project, document)
        report(f"executed {document.name} in {time.perf_counter() - start:.1f} s")
        # A file saved meanwhile may have been read in either state, which no key describes.
        if cache.hash_inputs(self.project, self.text) == self.inputs:
            cache.store(self.project, document.name, key, results)
        return results


def _has_figure(result: Result) -> bool:
    return any(
        mime.startswith("image/") for output in result["outputs"] for mime in output.get("data", {})
    )
