"""Getting an npm package: from a folder, the cache, npm, or a CDN on loopback."""

import os
import shlex
import shutil
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from shapex_core import InputError, ShapexError
from shapex_mod import PYODIDE, NpmPackage
from tests.support import unavailable

FILES = {"a.js": b"first", "lib/b.js": b"x" * 5_000_000}
PACKAGE = NpmPackage(
    "demo", "1.0", {path: sha256(data).hexdigest() for path, data in FILES.items()}
)
NPM_PATH = os.environ["PATH"] if shutil.which("npm") else None


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *ignored):
        pass


@pytest.fixture(autouse=True)
def _nothing_at_hand(monkeypatch, tmp_path):
    for variable in "XDG_CACHE_HOME", "LOCALAPPDATA":
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("SHAPEX_CDN", "off")


@pytest.fixture
def folder(tmp_path):
    for path, content in FILES.items():
        (file := tmp_path / "cdn" / "demo@1.0" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return tmp_path / "cdn" / "demo@1.0"


@pytest.fixture
def cdn(folder, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("SHAPEX_CDN", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_a_folder_comes_first_and_must_be_the_pinned_version(folder):
    assert PACKAGE.fetch(folder) == FILES
    (folder / "a.js").write_bytes(b"newer")
    with pytest.raises(InputError, match=r"a\.js: its SHA-256 is not that of demo@1\.0"):
        PACKAGE.fetch(folder)


def test_a_download_shows_progress_and_is_needed_once(cdn):
    said = []
    assert PACKAGE.fetch(progress=said.append) == FILES
    assert said[0].endswith("/demo@1.0/a.js...")
    assert said[-1] == "  5.0 MB"
    shutil.rmtree(cdn)
    assert PACKAGE.fetch() == FILES


def test_a_damaged_cache_is_replaced(cdn, tmp_path):
    PACKAGE.fetch()
    (cached,) = (tmp_path / "cache").rglob("a.js")
    cached.write_bytes(b"torn")
    assert PACKAGE.fetch() == FILES
    assert cached.read_bytes() == FILES["a.js"]


def test_a_wrong_download_is_not_kept(cdn, tmp_path):
    (cdn / "a.js").write_bytes(b"forged")
    with pytest.raises(ShapexError, match=r"download: a\.js has the wrong SHA-256"):
        PACKAGE.fetch()
    assert not (tmp_path / "cache").exists()


def test_the_error_says_what_was_tried_and_what_to_do(cdn):
    shutil.rmtree(cdn)
    reason = r"npm: it is not installed; download: http://127.*'npm install demo@1\.0' on another"
    with pytest.raises(ShapexError, match=reason):
        PACKAGE.fetch()


@pytest.mark.skipif(os.name == "nt", reason="the false npm is a shell script")
def test_the_cause_of_npms_failure_is_shown(monkeypatch, tmp_path):
    lines = "npm warn old", "npm error code E1", "npm error the cause", "npm error A complete log"
    (tmp_path / "npm").write_text(f"#!/bin/sh\nprintf '%s\\n' {shlex.join(lines)} >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ShapexError, match=r"\(npm: code E1 the cause; download"):
        PACKAGE.fetch()


def test_npm_comes_before_the_cdn_wherever_it_is_told_to_pack(pyodide, monkeypatch, tmp_path):
    monkeypatch.setenv("npm_config_pack_destination", str(tmp_path))
    monkeypatch.setenv("PATH", NPM_PATH or unavailable("needs npm"))
    said = []
    assert PYODIDE.fetch(progress=said.append).keys() == PYODIDE.files.keys()
    assert said == [f"Fetching {PYODIDE} with npm..."]
