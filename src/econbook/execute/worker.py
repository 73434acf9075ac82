"""Gives each run of a chapter a process of its own, and holds it to the time limit."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

from econbook.execute.watch import Watch
from econbook.processes import kill_tree, worker_count
from econbook.source.document import Step
from econbook.tasks import Places

# Chapters run side by side, so each takes one core; the rest makes runs repeatable.
os.environ.update(OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0", MPLBACKEND="agg")
TICK_SECONDS = 0.1


class Workers:
    def __init__(self) -> None:
        self.places = Places(worker_count())
        self._packages: str | None = None
        self._warm: asyncio.Future[None] | None = None

    def warm_up(self, packages: str) -> asyncio.Future[None]:
        """Import the libraries once, in the process that chapters fork from."""
        if self._warm is None:
            self._packages = packages
            multiprocessing.set_forkserver_preload(["econbook.execute.preload"])
            start = self._context(packages).Process(target=int).start
            self._warm = asyncio.get_running_loop().run_in_executor(None, _quietly, start)
        return asyncio.shield(self._warm)

    def _context(self, packages: str) -> Any:
        # macOS is not safe to fork, Windows cannot, and a fork would miss newly installed packages.
        forks = sys.platform == "linux" and packages == self._packages
        return multiprocessing.get_context("forkserver" if forks else "spawn")

    async def run(
        self, root: Path, steps: list[Step], packages: str, rank: int, *, may_write: bool
    ) -> AsyncGenerator[tuple[Any, ...], None]:
        """The messages of `_work`, and ("waiting", seconds) while a step takes its time."""
        await self.warm_up(packages)
        await self.places.take(rank)
        context = self._context(packages)
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_work, args=(root, steps, may_write, theirs))
        try:
            process.start()
            theirs.close()
            since = None
            while True:
                if ours.poll() or await asyncio.to_thread(ours.poll, TICK_SECONDS):
                    message = ours.recv()
                    since = time.monotonic() if message[0] in ("ready", "result") else since
                    yield message
                if since and (waited := time.monotonic() - since) > TICK_SECONDS:
                    yield "waiting", waited
        except (EOFError, OSError):
            yield "error", 1, "Python stopped while running this code"
        finally:
            if process.is_alive():
                kill_tree(process.pid)
                process.join()
            self.places.give_back()

    def close(self) -> None:
        """Stop the process that chapters fork from, which may still be importing."""
        if self._warm:
            import psutil

            self._warm = None
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if "multiprocessing.forkserver" in " ".join(child.cmdline()):
                        child.kill()


def _quietly(start: Any) -> None:
    with suppress(EOFError, OSError):  # raised if the build is stopped meanwhile
        start()


def _work(root: Path, steps: list[Step], may_write: bool, parent: Connection) -> None:
    """Send "ready", then each step's "result" or an "error", and what it "reads" and "writes"."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from econbook.execute.kernel import OUTPUTS, StepError, run_step, start_shell

    lock = threading.RLock()

    def send(kind: str, *details: Any) -> None:
        # If the parent has gone, `_exit_with_parent` is about to act.
        with lock, suppress(ConnectionError):
            if kind == "writes" and not may_write and not Path(details[0]).is_absolute():
                parent.send(("out of turn",))
                os._exit(0)
            parent.send((kind, *details))

    def fail(line: int, cause: str) -> NoReturn:
        send("error", line, cause.replace(f"{root}{os.sep}", ""))
        os._exit(0)

    os.chdir(root)
    # Bytecode is trusted by size and second, which two quick edits of a module can share.
    sys.dont_write_bytecode = True
    shell, OUTPUTS.refuse = start_shell(), fail
    sys.path.insert(0, str(root))
    Watch(root, send).start()
    send("ready")
    try:
        for step in steps:
            send("result", run_step(shell, step, root))
    except StepError as error:
        fail(*error.args)
    # A file that the chapter left open is written out when its name goes.
    shell.user_ns.clear()
    send("done")


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_tree(os.getpid())
