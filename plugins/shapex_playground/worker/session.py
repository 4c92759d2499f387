"""Answers the page's requests: the bridge's methods, and the playground's own."""

import json
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

from shapex_bridge import Bridge
from shapex_core import Registry, ShapexError, hookimpl
from shapex_playground.worker.machines import TryMachine, TryPlugin
from shapex_playground.worker.mods import BuildMod, DrawBuildings, PasteMod
from shapex_playground.worker.plugin import EditedPlugin
from shapex_playground.worker.printed import Printed
from shapex_playground.worker.programs import RunTo
from shapex_playground.worker.shapes import Codes, Palette, Pictures, ShowShape
from shapex_playground.worker.switches import Switches

_PRODUCT_ERROR = -32000


class Session:
    """Keeps nothing that a request does not bring, but for caches.

    `scratch` is a folder for the reader's plugin, and `pyodide` one with the files for a mod.
    """

    def __init__(self, scratch: str, pyodide: str | None = None) -> None:
        self._plugin = EditedPlugin(Path(scratch))
        methods = [
            Codes(),
            Palette(),
            Pictures(),
            ShowShape(),
            Switches(),
            RunTo(self._plugin),
            TryPlugin(self._plugin),
            TryMachine(self._plugin),
            DrawBuildings(self._plugin),
            BuildMod(self._plugin, pyodide),
            PasteMod(),
        ]
        self._own = SimpleNamespace(register_extensions=hookimpl(lambda: methods))
        self._bridge = lru_cache(maxsize=3)(self._new_bridge)
        self._bridge("")

    def handle(self, request: str, plugin: str = "") -> str | None:
        """Answer one JSON-RPC request, with the machines of the Python source `plugin`."""
        with Printed():
            try:
                return self._bridge(plugin).handle(request)
            except ShapexError as error:
                return json.dumps({"error": {"code": _PRODUCT_ERROR, "message": str(error)}})

    def _new_bridge(self, source: str) -> Bridge:
        theirs = [self._plugin.save(source)] if source else []
        return Bridge(Registry.discover([self._own, *theirs]))
