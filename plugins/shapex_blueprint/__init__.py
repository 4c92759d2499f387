"""A factory to paste into shapez 1: the `blueprint` command, and the same as a function."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_blueprint.command import BlueprintCommand
from shapex_blueprint.methods import BlueprintMethod
from shapex_core import Command, Extension, hookimpl

__all__ = ["Blueprint", "blueprint", "paste_mod"]

if TYPE_CHECKING:
    from shapex_blueprint.answer import Blueprint
    from shapex_blueprint.designer import blueprint
    from shapex_blueprint.pasting import paste_mod
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and few place a factory."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "pasting" if name == "paste_mod" else "designer"
        return getattr(import_module(f"{__name__}.{home}"), name)


@hookimpl
def register_commands() -> list[Command]:
    return [BlueprintCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [BlueprintMethod()]
