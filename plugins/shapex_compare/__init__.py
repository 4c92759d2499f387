"""Checks a contestant's solution: the commands `generate` and `compare`."""

from shapex_compare.commands import CompareCommand, GenerateCommand
from shapex_core import Command, hookimpl

__all__: list[str] = []


@hookimpl
def register_commands() -> list[Command]:
    return [GenerateCommand(), CompareCommand()]
