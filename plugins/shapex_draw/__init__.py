"""Pictures of shapes and of programs: the `draw` command, and the same as functions."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_core import Command, Extension, hookimpl
from shapex_draw.command import DrawCommand
from shapex_draw.method import DrawMethod

__all__ = ["Flow", "Item", "Picture", "Station", "draw", "draw_flow", "draw_icon", "draw_program"]

if TYPE_CHECKING:
    from shapex_draw.chart import draw_flow, draw_program
    from shapex_draw.flow import Flow, Item, Station
    from shapex_draw.picture import Picture, draw, draw_icon
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and few draw."""
        for home in ("picture", "flow", "chart") if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


@hookimpl
def register_commands() -> list[Command]:
    return [DrawCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [DrawMethod()]
