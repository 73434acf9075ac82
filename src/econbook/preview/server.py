"""The preview's web server, which listens on this computer only."""

import asyncio
import html
import json
import subprocess
import sys
import threading
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from econbook.errors import BookError, report
from econbook.files import media_type
from econbook.preview.site import Answer, LiveSite

T = TypeVar("T")
CLIENT = Path(__file__).with_name("client.js")
BLANK_PAGE = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title><body>'
NO_PDF = "The preview has no PDF; make book writes it."


def preview(root: Path, port: int, no_browser: bool) -> None:
    asyncio.run(_serve(root, port, no_browser))


async def _serve(root: Path, port: int, no_browser: bool) -> None:
    site = LiveSite(root)
    try:
        server = Server(site, port)
    except (OSError, OverflowError) as error:
        raise BookError(f"cannot listen on port {port}: {error}; try another --port") from None
    address = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        report(f"previewing at {address} (Ctrl+C stops it)")
        if not no_browser:
            _open_browser(address)
        await site.follow()
    finally:
        server.shutdown()
        server.server_close()
        await site.session.close()


def _open_browser(address: str) -> None:
    """In a session of its own, which Ctrl+C does not reach."""
    command = [sys.executable, "-m", "webbrowser", address]
    silent = subprocess.DEVNULL
    subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True)


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site: LiveSite, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.site, self.loop = site, asyncio.get_running_loop()

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url, site = urlsplit(self.path), self.server.site
        address = _address(self.path)
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif address == ".version":
            self._send(
                HTTPStatus.OK, "text/plain", self.server.wait_for(site.next_version(url.query))
            )
        elif address == ".client.js":
            self._send(HTTPStatus.OK, "text/javascript", CLIENT.read_bytes())
        elif address == ".state":
            state = self._state(self.server.wait_for(site.get(_address(url.query))), "")
            self._send(HTTPStatus.OK, "application/json", json.dumps(state))
        else:
            self._send_file(address)

    def _send_file(self, address: str) -> None:
        referrer = self.headers["Referer"]
        answer = self.server.wait_for(
            self.server.site.get(address, _address(referrer) if referrer else "")
        )
        status = HTTPStatus.OK if answer.file else HTTPStatus.NOT_FOUND
        if answer.file and not address.endswith(".html"):
            self._send(status, media_type(address), answer.file.read_bytes())
            return
        # The page that last built stays in view, under the error.
        page = answer.file.read_bytes().decode() if answer.file else BLANK_PAGE
        head, end, tail = page.rpartition("</body>") if answer.file else (page, "", "")
        state = html.escape(json.dumps(self._state(answer, address)))
        script = f'<script src="/.client.js" data-state="{state}"></script>'
        status = HTTPStatus.INTERNAL_SERVER_ERROR if answer.error else status
        self._send(status, "text/html; charset=utf-8", head + script + end + tail)

    def _state(self, answer: Answer, address: str) -> dict[str, object]:
        missing = NO_PDF if address.endswith(".pdf") else "The book has no such page."
        error = answer.error or (None if answer.file else missing)
        return {"digest": answer.digest, "error": error, "notices": answer.notices}

    def _send(self, status: HTTPStatus, kind: str, body: str | bytes) -> None:
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError, CancelledError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""


def _address(url: str) -> str:
    path = unquote(urlsplit(url).path).lstrip("/")
    return f"{path}index.html" if path.endswith("/") or not path else path
