"""Eight-digit bar codes in hexadecimal bitmaps: the `scan` command, a scanner and an encoder."""

from shapex_core import Command, hookimpl
from shapex_scan.barcode import Barcode
from shapex_scan.command import ScanCommand
from shapex_scan.encoder import encode
from shapex_scan.scanner import scan

__all__ = ["Barcode", "encode", "scan"]


@hookimpl
def register_commands() -> list[Command]:
    return [ScanCommand()]
