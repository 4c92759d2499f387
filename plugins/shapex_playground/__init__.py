"""The whole package in a browser."""

from shapex_core import Command, hookimpl

__all__: list[str] = []


@hookimpl
def register_commands() -> list[Command]:
    return []
