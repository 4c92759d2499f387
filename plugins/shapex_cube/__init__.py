"""A Rubik's cube: the `cube` command, and the `turn` machine."""

from typing import Any

from shapex_core import Command, Machine, ValueType, hookimpl
from shapex_cube.command import CubeCommand
from shapex_cube.cube import Cube
from shapex_cube.machine import CUBE_TYPE, MOVE_TYPE, Turner
from shapex_cube.moves import Move

__all__ = ["Cube", "Move"]


@hookimpl
def register_value_types() -> list[ValueType[Any]]:
    return [CUBE_TYPE, MOVE_TYPE]


@hookimpl
def register_machines() -> list[Machine]:
    return [Turner()]


@hookimpl
def register_commands() -> list[Command]:
    return [CubeCommand()]
