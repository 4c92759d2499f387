"""One shape in, one out.

shapex apply mirror CrRg---- --plugin mirror.py
"""

from shapex_core import Layer, Machine, Shape, hookimpl


class Mirror(Machine):
    """Swap east and west."""

    name = "mirror"
    opcode = 5

    def run(self, shape: Shape) -> Shape | None:
        return Shape.from_layers(Layer(layer.quadrants[::-1]) for layer in shape.layers)


@hookimpl
def register_machines() -> list[Machine]:
    return [Mirror()]
