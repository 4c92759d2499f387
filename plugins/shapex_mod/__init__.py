"""Buildings for shapez 1, from machines: the `mod` command, and what it takes to run in Pyodide."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_core import Command, hookimpl
from shapex_mod.building import Building
from shapex_mod.command import ModCommand
from shapex_mod.progress import Level, Resource, Upgrade

if TYPE_CHECKING:
    from shapex_mod.asar import pack_asar
    from shapex_mod.builder import build_mod
    from shapex_mod.npm import NpmPackage
    from shapex_mod.packing import pack_python
    from shapex_mod.pinned import PYODIDE
    from shapex_mod.preview import draw_buildings

__all__ = [
    "PYODIDE",
    "Building",
    "Level",
    "NpmPackage",
    "Resource",
    "Upgrade",
    "build_mod",
    "draw_buildings",
    "pack_asar",
    "pack_python",
]

# Every command imports this package, so these names wait until they are asked for.
_HOMES = {
    "build_mod": "builder",
    "draw_buildings": "preview",
    "NpmPackage": "npm",
    "pack_asar": "asar",
    "pack_python": "packing",
    "PYODIDE": "pinned",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


@hookimpl
def register_commands() -> list[Command]:
    return [ModCommand()]
