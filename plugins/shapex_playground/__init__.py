"""The whole package in a browser: the `playground` command."""

from shapex_core import Command, hookimpl
from shapex_playground.command import PlaygroundCommand

__all__: list[str] = []


@hookimpl
def register_commands() -> list[Command]:
    return [PlaygroundCommand()]
