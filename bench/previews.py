"""Time from saving a file to seeing the change in a browser."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from bench.browser import chromium
from bench.measure import ECONBOOK, PAGE, REPEATS, Row, edit, ratio
from econbook.processes import kill_tree

PATIENCE_SECONDS = 900


def edits(book: Path) -> Iterator[Row]:
    ours = _time_edits(book, ["preview"])
    profile = book / "_quarto-stock.yml"
    original = profile.read_text(encoding="utf-8")
    profile.write_text(original.replace("daemon: false", "daemon: 600"), encoding="utf-8")
    try:
        stock = _time_edits(book, ["quarto", "preview", "--profile", "stock", "--to", "html"])
    finally:
        profile.write_text(original, encoding="utf-8")
    yield ratio("Preview after a code edit", ours[0], stock[0], floor=1.5)
    yield ratio("Preview after a prose edit", ours[1], stock[1], floor=1.5)


def _time_edits(book: Path, command: list[str]) -> list[float]:
    """The median time for a code edit, and for a prose edit."""
    port = free_port()
    server = subprocess.Popen(
        [*ECONBOOK, *command, "--no-browser", "--port", str(port)],
        cwd=book,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        _await_port(port)
        with chromium() as browser:
            page = browser.new_page()
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            page.goto(f"http://127.0.0.1:{port}/{PAGE}")

            def save_to_page(code: bool) -> float:
                page.wait_for_timeout(3000)
                start = time.perf_counter()
                word = edit(book, code=code)
                page.wait_for_function(f"document.body?.textContent.includes('{word}')")
                return time.perf_counter() - start

            save_to_page(code=True)  # starts the kernel
            return [median(save_to_page(code) for _ in range(REPEATS)) for code in (True, False)]
    finally:
        kill_tree(server.pid)
        server.wait()
        _stop_kernels(book)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _await_port(port: int) -> None:
    for _ in range(PATIENCE_SECONDS):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(1)
    raise RuntimeError("the preview did not start")


def _stop_kernels(book: Path) -> None:
    """Stock Quarto's warm kernel detaches itself; it is known by its folder, our own copy."""
    for process in psutil.process_iter(["cwd"]):
        folder = process.info["cwd"]
        if folder and process.pid != os.getpid() and Path(folder).is_relative_to(book):
            kill_tree(process.pid)
