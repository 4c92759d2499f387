"""A static host and a browser, for the playground's tests and its benchmark."""

import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Python takes seconds to start in a browser, and many on a busy machine.
PATIENCE_MS = 120_000
_PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"],
    "firefox": ["firefox-esr", "firefox"],
}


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


def find_browser(name):
    return next(filter(None, map(shutil.which, _PROGRAMS[name])), None)


@contextmanager
def launched(name):
    """A browser, whose `downloads` is the folder that it saves files in."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as downloads:
        options = {"executable_path": find_browser(name), "downloads_path": downloads}
        if name == "firefox":  # This channel steers an ordinary build, over WebDriver BiDi.
            browser = playwright.firefox.launch(channel="moz-firefox", **options)
        else:
            flags = ["--disable-gpu", "--disable-quic"]
            browser = playwright.chromium.launch(args=flags, **options)
        browser.downloads = Path(downloads)
        yield browser
        browser.close()
