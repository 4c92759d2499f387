"""Checks a contestant's solution against the judge."""

from shapex_core import Command, hookimpl

__all__: list[str] = []


@hookimpl
def register_commands() -> list[Command]:
    return []
