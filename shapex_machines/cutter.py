"""The cutter, on opcode 1."""

from shapex_core import EAST, WEST, Machine, Rules, Shape, hookimpl


class Cutter(Machine):
    """Split a shape into its west and east halves."""

    name = "cut"
    opcode = 1

    def run(self, shape: Shape) -> tuple[Shape | None, Shape | None]:
        return shape.select(WEST), shape.select(EAST)


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Cutter()] if rules.extends("shapex") else []
