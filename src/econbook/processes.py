"""The processes that a build starts."""

import os
from contextlib import suppress

from econbook.errors import BookError

MOST_WORKERS = 8


def worker_count() -> int:
    asked = os.environ.get("ECONBOOK_WORKERS", "")
    if asked and not (asked.isdecimal() and int(asked) > 0):
        raise BookError(f"ECONBOOK_WORKERS must be a positive whole number, not '{asked}'")
    return int(asked) if asked else min(os.cpu_count() or 1, MOST_WORKERS)


def kill_tree(pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
