"""JSON-RPC 2.0 for hosts that are not written in Python: the `serve` command, and `Bridge`."""

from shapex_bridge.command import ServeCommand
from shapex_bridge.extension import BridgeMethod, ParameterError, Request
from shapex_bridge.methods import own_methods
from shapex_bridge.protocol import Bridge
from shapex_core import Command, Extension, hookimpl

__all__ = ["Bridge", "BridgeMethod", "ParameterError", "Request"]


@hookimpl
def register_commands() -> list[Command]:
    return [ServeCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [*own_methods()]
