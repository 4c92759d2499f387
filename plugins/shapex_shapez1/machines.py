"""The machines that shapez 1 has beside the stock four."""

from typing import Annotated, NamedTuple

from shapex_core import InputError, Layer, Machine, Paint, Quadrant, Shape

_UNCOLORED = "u"
_PRIMARIES = {"u": "", "r": "r", "g": "g", "b": "b", "y": "rg", "p": "rb", "c": "gb", "w": "rgb"}
_COLOR_OF = {frozenset(primaries): color for color, primaries in _PRIMARIES.items()}


class Columns(NamedTuple):
    ne: Shape | None
    se: Shape | None
    sw: Shape | None
    nw: Shape | None


class QuadCutter(Machine):
    """Split a shape into its NE, SE, SW and NW columns."""

    name = "quad_cut"

    def run(self, shape: Shape) -> Columns:
        return Columns(shape.select([0]), shape.select([1]), shape.select([2]), shape.select([3]))


class QuadPainter(Machine):
    """Paint each column in its own colour; None leaves one as it is."""

    name = "quad_paint"

    def run(
        self, shape: Shape, ne: Paint | None, se: Paint | None, sw: Paint | None, nw: Paint | None
    ) -> Annotated[Shape | None, "painted"]:
        colors = ne, se, sw, nw
        return Shape.from_layers(
            Layer(map(_painted, layer.quadrants, colors)) for layer in shape.layers
        )


def _painted(part: Quadrant | None, color: Paint | None) -> Quadrant | None:
    return Quadrant(part.kind, color) if part and color and part.color != "-" else part


class Unstacker(Machine):
    """Split a shape into all but its top layer, and that layer."""

    name = "unstack"

    def run(
        self, shape: Shape
    ) -> tuple[Annotated[Shape | None, "rest"], Annotated[Shape | None, "top"]]:
        *rest, top = shape.layers
        return Shape.from_layers(rest), Shape.from_layers([top])


class Analyzer(Machine):
    """Give the colour of the bottom NE part, and a full uncoloured layer of its kind."""

    name = "analyze"

    def run(
        self, shape: Shape
    ) -> tuple[Annotated[Paint | None, "color"], Annotated[Shape | None, "kind"]]:
        part = shape.cell(0, 0)
        if part is None:
            return None, None
        full = Shape.from_layers([Layer([_painted(part, Paint(_UNCOLORED))] * shape.width)])
        return None if part.color == "-" else Paint(part.color), full


class Mixer(Machine):
    """Mix two colours into the union of their primaries."""

    name = "mix"

    def run(self, first: Paint, second: Paint) -> Annotated[Paint, "mixed"]:
        for color in first, second:
            if color not in _PRIMARIES:
                raise InputError(f"{color!r} does not mix (use one of {' '.join(_PRIMARIES)})")
        return Paint(_COLOR_OF[frozenset(_PRIMARIES[first] + _PRIMARIES[second])])
