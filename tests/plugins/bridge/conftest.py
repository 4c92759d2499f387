import subprocess

import pytest

from tests.support import EXAMPLES, SHAPEX

UNRULY = """
import os, sys, time
from shapex_bridge import BridgeMethod
from shapex_core import Machine, Shape, hookimpl

print("loading")

class Unruly(Machine):
    name = "unruly"

    def run(self, deed: str) -> str:
        print("printed")
        os.write(1, b"written\\n")
        if deed == "read":
            return sys.stdin.read() or "nothing"
        if deed == "die":
            os._exit(7)
        if deed == "exit":
            sys.exit()
        if deed.startswith("wait:"):
            open(deed[5:] + ".started", "w").close()
            while not os.path.exists(deed[5:]):
                time.sleep(0.01)
        return deed

class Toil(BridgeMethod):
    name = "toil"

    def call(self, request, mark: str):
        open(mark + ".started", "w").close()
        try:
            for _ in range(6000):
                time.sleep(0.01)
                request.check_client()
        finally:
            open(mark + ".ended", "w").close()

@hookimpl
def register_extensions():
    return [Toil()]

@hookimpl
def register_machines():
    return [Unruly()]
"""


@pytest.fixture(scope="session")
def serve_command(tmp_path_factory):
    unruly = tmp_path_factory.mktemp("plugins") / "unruly.py"
    unruly.write_text(UNRULY)
    plugins = unruly, EXAMPLES / "mirror.py", EXAMPLES / "logistics.py"
    return [*SHAPEX, "serve", *(f"--plugin={each}" for each in plugins)]


@pytest.fixture(scope="module")
def address(serve_command):
    """The address of a real WebSocket server, which must outlive everything done to it."""
    command = [*serve_command, "--websocket", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
            assert server.poll() is None
        finally:
            server.kill()
