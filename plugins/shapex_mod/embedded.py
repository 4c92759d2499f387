"""The part that runs in the game, inside Pyodide."""

import os
import sys
import time
import zipfile
from collections.abc import Callable

from shapex_bridge import Bridge
from shapex_core import Registry

BASE = (
    "shapex_machines",
    *(f"shapex_machines.{name}" for name in ("cutter", "rotator", "stacker", "painter")),
    "shapex_shapez1",
)
_HOME = "/mod"


def start(archive: str, rules: str, *plugins: str) -> Callable[[str], str | None]:
    """Load the author's plugins, and return the function that answers JSON-RPC messages."""
    # Real files, since a package may open its own data by path.
    with zipfile.ZipFile(archive) as authors:
        os.mkdir(_HOME)
        authors.extractall(_HOME)
    os.chdir(_HOME)
    sys.path.append(_HOME)
    time.sleep = _sleep  # type: ignore[assignment]
    bridge = Bridge(Registry([*plugins, *BASE], rules))

    def answer(message: str) -> str | None:
        try:
            return bridge.handle(message)
        except KeyboardInterrupt:  # The watchdog's, which would also interrupt a traceback.
            return "{}"

    return answer


def _sleep(seconds: float) -> None:
    """Pyodide's own sleep is a busy loop too, but one that cannot be interrupted."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
