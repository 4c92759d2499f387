"""The mod that game-save.json was played with, under the id "workshop". Never change it."""

from random import Random
from typing import Literal, NamedTuple

from shapex_core import Machine, Memory, Paint, Shape, Turns, hookimpl
from shapex_mod import Building

Cargo = Shape | Paint


class Exits(NamedTuple):
    north: Cargo | None
    east: Cargo | None


class Cross(Machine):
    name = "cross"

    def run(self, south: Cargo | None, west: Cargo | None) -> Exits:
        return Exits(south, west)


class Gauged(NamedTuple):
    same: Shape
    is_tall: bool


class Gauge(Machine):
    name = "gauge"

    def run(self, shape: Shape) -> Gauged:
        return Gauged(shape, shape.height > 1)


class Echo(Machine):
    name = "echo"

    def run(
        self, signal: Cargo | bool, ticks: int = 2, *, line: Memory[tuple[Cargo | bool, ...]]
    ) -> Cargo | bool:
        line.value = (*(line.value or ()), signal)[-ticks:]
        return line.value[0]


class Nibble(Machine):
    name = "nibble"

    def run(self, shape: Shape, *, count: Memory[int], dice: Random) -> Shape | None:
        count.value = (count.value or 0) + 1
        return shape.recolor("rgb"[int(3 * dice.random())]).select([count.value % 4])


class Halve(Machine):
    name = "halve"

    def run(self, shape: Shape, keep: Literal["north", "south"]) -> Shape | None:
        return shape.select([0, 3] if keep == "north" else [1, 2])


class TurnFurther(Machine):
    name = "rotate"
    replaces = True

    def run(self, shape: Shape, turns: Turns, *, total: Memory[int]) -> Shape:
        total.value = (total.value or 0) + turns
        return shape.rotate(total.value)


@hookimpl
def register_machines():
    return [Cross(), Gauge(), Echo(), Nibble(), Halve(), TurnFurther()]


@hookimpl
def register_extensions():
    return [
        Building("cross", waits="any", ports={"west": "left", "east": "right"}),
        Building("gauge", pins={"is_tall": "left"}),
        Building("echo", layers=["wires"]),
        Building("halve", variant_of="cutter"),
    ]
