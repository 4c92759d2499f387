"""Serves a site on loopback. It answers from memory, so no request can reach a file."""

import os
import sys
import threading
import webbrowser
from binascii import crc32
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from shapex_core import InputError
from shapex_playground.bundle import Site

HOST = "127.0.0.1"
# A browser stores work by address, so the port should be the same each time.
USUAL_PORT = 8741
# `mimetypes` asks the registry on Windows, where JavaScript is often "text/plain".
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wasm": "application/wasm",
    "zip": "application/zip",
}


class Server(ThreadingHTTPServer):
    # On Windows, this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, site: Site, port: int) -> None:
        super().__init__((HOST, port), partial(_Handler, site))

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no error.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, site: Site, *arguments: Any) -> None:
        self._site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        path = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if (content := self._site.files.get(path)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        tag = f'"{len(content):x}-{crc32(content):x}"'
        is_cached = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_cached else HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(path.rpartition(".")[2], "text/plain"))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.send_header("X-Content-Type-Options", "nosniff")
        # The page states the rest of its policy itself, but only a header can say this.
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()
        if self.command == "GET" and not is_cached:
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(site: Site, port: int | None, *, open_browser: bool) -> None:
    with _listen(site, port) as server:
        print(f"The playground is at {server.url} (Ctrl-C ends it).", flush=True)
        if open_browser:  # Some browsers keep their caller waiting until they close.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _listen(site: Site, port: int | None) -> Server:
    try:
        return Server(site, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise InputError(f"cannot listen on port {port}: {error.strerror}") from error
    warning = f"port {USUAL_PORT} is taken, so work that the browser stored for it will not show"
    print(f"warning: {warning}", file=sys.stderr)
    return _listen(site, 0)
