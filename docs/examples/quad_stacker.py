"""Optional inputs, and a machine that the rule set configures.

shapex apply quad_stack CuCuCuCu None RrRr---- Sg------ --plugin quad_stacker.py
"""

import attrs

from shapex_core import Machine, Rules, Shape, hookimpl


@attrs.frozen
class QuadStacker(Machine):
    """Stack up to three shapes on a first one."""

    name = "quad_stack"
    opcode = 7
    max_layers: int

    def run(
        self, bottom: Shape, second: Shape | None, third: Shape | None, fourth: Shape | None
    ) -> Shape:
        for top in second, third, fourth:
            if top is not None:
                bottom = bottom.overlay(top, self.max_layers)
        return bottom


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [QuadStacker(rules.max_layers)] if rules.extends("shapex") else []
