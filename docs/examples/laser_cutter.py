"""A value type of the plugin's own, and two outputs.

shapex apply laser_cut CuRuSuWu 1010 --plugin laser_cutter.py
"""

from itertools import product
from typing import NewType

from shapex_core import Machine, Rules, Shape, ValueType, hookimpl

Mask = NewType("Mask", str)


class LaserCutter(Machine):
    """Split a shape into the quadrants that a mask marks with 1, and the rest."""

    name = "laser_cut"
    opcode = 6

    def run(self, shape: Shape, mask: Mask) -> tuple[Shape | None, Shape | None]:
        marked = [position for position, mark in enumerate(mask) if mark == "1"]
        rest = [position for position, mark in enumerate(mask) if mark == "0"]
        return shape.select(marked), shape.select(rest)


@hookimpl
def register_value_types(rules: Rules) -> list[ValueType[Mask]]:
    masks = ["".join(marks) for marks in product("01", repeat=rules.width)]

    def parse(text: str) -> Mask:
        if text not in masks:
            raise ValueError(f"write a 0 or a 1 for each of the {rules.width} quadrants")
        return Mask(text)

    return [ValueType("mask", Mask, parse, examples=masks)]


@hookimpl
def register_machines() -> list[Machine]:
    return [LaserCutter()]
