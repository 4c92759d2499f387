"""Buildings for shapez 1, from machines."""

from shapex_core import Command, hookimpl
from shapex_mod.building import Building

__all__ = ["Building"]


@hookimpl
def register_commands() -> list[Command]:
    return []
