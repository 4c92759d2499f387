"""Eight-digit bar codes in hexadecimal bitmaps: the `scan` command, a scanner and an encoder."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_core import Command, hookimpl
from shapex_scan.command import ScanCommand

__all__ = ["Barcode", "encode", "scan"]

if TYPE_CHECKING:
    from shapex_scan.barcode import Barcode
    from shapex_scan.encoder import encode
    from shapex_scan.scanner import scan
else:
    _HOMES = {"Barcode": "barcode", "encode": "encoder", "scan": "scanner"}

    def __getattr__(name: str) -> object:
        """Every command imports this package, so its public names load on first use."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


@hookimpl
def register_commands() -> list[Command]:
    return [ScanCommand()]
