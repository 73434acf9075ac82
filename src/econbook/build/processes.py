"""Ends the processes that a build started."""

from contextlib import suppress

import psutil


def kill_tree(pid: int, *, spare_root: bool = False) -> None:
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in root.children(recursive=True) + ([] if spare_root else [root]):
            with suppress(psutil.NoSuchProcess):
                process.kill()
