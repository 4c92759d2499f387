"""A static host and Chromium, for the playground's tests and its benchmark."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# Python takes seconds to start in a browser, and many on a busy machine.
PATIENCE_MS = 120_000
_NAMES = "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"


class _Files(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_request(self, code="-", size="-"):
        self.server.paths.append(self.path)

    def log_message(self, format, *args):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder with no header of its own, as the plainest static host would."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.paths = []

    def handle_error(self, request, client_address):
        """A page that closes breaks off its downloads."""


@contextmanager
def running(server):
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()
