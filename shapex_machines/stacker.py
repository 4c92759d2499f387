"""The stacker, on opcode 3."""

from typing import Annotated

import attrs

from shapex_core import Machine, Rules, Shape, hookimpl


@attrs.frozen
class Stacker(Machine):
    """Lower one shape onto another, and discard the layers past the limit."""

    name = "stack"
    opcode = 3
    max_layers: int

    def run(self, bottom: Shape, top: Shape) -> Annotated[Shape, "stacked"]:
        return bottom.overlay(top, self.max_layers)


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Stacker(rules.max_layers)] if rules.extends("shapex") else []
