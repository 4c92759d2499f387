"""The rotator, on opcode 2."""

from typing import Annotated

from shapex_core import Machine, Rules, Shape, Turns, hookimpl


class Rotator(Machine):
    """Turn a shape clockwise."""

    name = "rotate"
    opcode = 2

    def run(self, shape: Shape, turns: Turns) -> Annotated[Shape, "turned"]:
        return shape.rotate(turns)


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Rotator()] if rules.extends("shapex") else []
