"""Manages the processes that a build starts."""

import sys
from contextlib import suppress

import psutil


def kill_tree(pid: int, *, spare_root: bool = False) -> None:
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in root.children(recursive=True) + ([] if spare_root else [root]):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def give_way(pid: int) -> None:
    """Lower a process's priority. The site's pass is the longest, so all else yields to it."""
    with suppress(psutil.Error):
        if sys.platform == "win32":
            psutil.Process(pid).nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process(pid).nice(8)
