"""The cutter, on opcode 1."""

from typing import Annotated

from shapex_core import EAST, WEST, Machine, Rules, Shape, hookimpl

Halves = tuple[Annotated[Shape | None, "west"], Annotated[Shape | None, "east"]]


class Cutter(Machine):
    """Split a shape into its west and east halves."""

    name = "cut"
    opcode = 1

    def run(self, shape: Shape) -> Halves:
        return shape.select(WEST), shape.select(EAST)


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Cutter()] if rules.extends("shapex") else []
