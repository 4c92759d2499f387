"""Pictures of shapes and of programs: the `draw` command, and the same as functions."""

from shapex_core import Command, Extension, hookimpl
from shapex_draw.command import DrawCommand
from shapex_draw.method import DrawMethod
from shapex_draw.picture import Picture, draw
from shapex_draw.steps import draw_program

__all__ = ["Picture", "draw", "draw_program"]


@hookimpl
def register_commands() -> list[Command]:
    return [DrawCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [DrawMethod()]
