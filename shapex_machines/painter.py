"""The painter, on opcode 4."""

from typing import Annotated

from shapex_core import Machine, Paint, Rules, Shape, hookimpl


class Painter(Machine):
    """Give every part of a shape one colour."""

    name = "paint"
    opcode = 4

    def run(self, shape: Shape, color: Paint) -> Annotated[Shape, "painted"]:
        return shape.recolor(color)


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Painter()] if rules.extends("shapex") else []
