"""A machine that makes a new kind.

shapex apply combine CrCrCrCr RuRu---- --plugin combiner.py
"""

from itertools import zip_longest

from shapex_core import Kind, Layer, Machine, Quadrant, Rules, Shape, hookimpl

LEAF = Kind("L", "leaf", outline=[(0, 0), (0.1, 0.7), (1, 1), (0.7, 0.1)])


class Combiner(Machine):
    """Turn each circle of a shape into a leaf where a second shape has a rectangle."""

    name = "combine"
    opcode = 8

    def run(self, shape: Shape, die: Shape) -> Shape | None:
        pairs = zip_longest(shape.layers, die.layers[: shape.height])
        return Shape.from_layers(
            Layer(map(_combine, layer.quadrants, other.quadrants)) if other else layer
            for layer, other in pairs
        )


def _combine(part: Quadrant | None, other: Quadrant | None) -> Quadrant | None:
    if part and other and (part.kind, other.kind) == ("C", "R"):
        return Quadrant(LEAF.letter, part.color)
    return part


@hookimpl
def register_kinds(rules: Rules) -> list[Kind]:
    return [LEAF] if rules.extends("shapex") else []


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Combiner()] if rules.extends("shapex") else []
