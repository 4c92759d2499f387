"""JSON-RPC 2.0 for hosts that are not written in Python: the `serve` command, and `Bridge`."""

from shapex_bridge.command import ServeCommand
from shapex_bridge.protocol import Bridge
from shapex_core import Command, hookimpl

__all__ = ["Bridge"]


@hookimpl
def register_commands() -> list[Command]:
    return [ServeCommand()]
