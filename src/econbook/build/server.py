"""The preview server, which listens on this computer only and reloads pages as sources change."""

import html
import os
import shutil
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from econbook.build import cache
from econbook.build.preview import LiveSite, version
from econbook.build.processes import kill_tree
from econbook.build.project import Project
from econbook.build.worker import warm_up
from econbook.errors import BookError, report

RELOAD = """<script>
(async () => {
  const ask = () => fetch("/.version?VERSION").then((reply) => reply.text());
  const pause = () => new Promise((done) => setTimeout(done, 1000, "VERSION"));
  while ((await ask().catch(pause)) === "VERSION");
  location.reload();
})();
</script>"""
ERROR_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Error</title>
<h1>This page does not build</h1><pre style="white-space: pre-wrap">{}</pre>"""
POLL_SECONDS, POLLS = 0.04, 25


def preview(root: Path, port: int, *, open_browser: bool) -> None:
    project = Project(root)
    try:
        server = Server(project, port)
    except (OSError, OverflowError) as error:
        raise BookError(f"cannot listen on port {port}: {error}; try another --port") from None
    address = f"http://127.0.0.1:{server.server_port}/"
    try:
        threading.Thread(target=warm_up, daemon=True).start()
        server.update("index.html")
        report(f"previewing at {address} (Ctrl+C stops it)")
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
    finally:
        server.server_close()
        kill_tree(os.getpid(), spare_root=True)
        shutil.rmtree(server.site.stage.folder, ignore_errors=True)
    # Only a new process imports the new packages.
    report("the installed packages changed; restarting")
    options = ["--no-browser", f"--port={server.server_port}"]
    os.execv(sys.executable, [sys.executable, "-m", "econbook", "preview", str(root), *options])


class Server(ThreadingHTTPServer):
    def __init__(self, project: Project, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.site = LiveSite(project.root, project.work / f"preview-{self.server_port}")
        self.RequestHandlerClass = partial(Handler, directory=str(self.site.stage.output))
        self.environment = cache.hash_environment()
        self.lock = threading.Lock()

    def update(self, address: str) -> str | None:
        """Bring a file up to date, or return why that failed."""
        with self.lock:
            try:
                self.site.update(address)
            except (BookError, OSError) as error:
                report(f"error: {error}")
                return str(error)
        return None


class Handler(SimpleHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        address = unquote(url.path).lstrip("/") or "index.html"
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif address == ".version":
            self._send(HTTPStatus.OK, self._next_version(url.query))
        elif address.endswith(".pdf"):
            self.send_error(HTTPStatus.NOT_FOUND, "The preview has no PDF; make book writes it")
        elif address.startswith("data/"):
            self.directory = str(self.server.site.root / "data")
            self.path = self.path.removeprefix("/data")
            super().do_GET()
        elif address.endswith((".html", ".ipynb", "search.json")):
            self._send_current(address)
        else:
            super().do_GET()

    def _send_current(self, address: str) -> None:
        if cache.hash_environment() != self.server.environment:
            self._send(HTTPStatus.SERVICE_UNAVAILABLE, "<p>Restarting.</p>" + RELOAD)
            self.server.shutdown()
            return
        reload = RELOAD.replace("VERSION", version(self.server.site.root))
        error = self.server.update(address)
        page = Path(self.translate_path(f"/{address}" if self.path == "/" else self.path))
        if error:
            text = ERROR_PAGE.format(html.escape(error))
            self._send(HTTPStatus.INTERNAL_SERVER_ERROR, text + reload)
        elif page.suffix == ".html" and page.is_file():
            self._send(HTTPStatus.OK, page.read_text(encoding="utf-8") + reload)
        else:
            super().do_GET()

    def _next_version(self, known: str) -> str:
        for _ in range(POLLS):
            if (current := version(self.server.site.root)) != known:
                return current
            time.sleep(POLL_SECONDS)
        return known

    def _send(self, status: HTTPStatus, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""
