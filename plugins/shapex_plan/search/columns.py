"""Shapes taken apart into their four columns, and put together again."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, zip_longest

from shapex_core import WEST, Quadrant, Shape
from shapex_plan.search.machines import WIDTH

Column = tuple[Quadrant | None, ...]
"""From the bottom up, with None for each gap."""
Half = tuple[Column, Column]


def columns_of(shape: Shape) -> list[Column]:
    cells = shape.cells
    return [cells[position::WIDTH] for position in range(WIDTH)]


def assemble(columns: Iterable[Column]) -> Shape | None:
    return Shape.from_cells(chain.from_iterable(zip_longest(*columns)), WIDTH)


def forms_of(shape: Shape) -> list[Shape]:
    """The shape turned by 0, 1 and so on, until it repeats."""
    return list(dict.fromkeys(map(shape.rotate, range(WIDTH))))


def eastern_halves(forms: Iterable[Shape]) -> list[Half]:
    """Of a shape's forms, those in the east: none for a wide one, and two for a lone column."""
    eastern = (columns_of(form) for form in forms if form.select(WEST) is None)
    return [(upper, lower) for upper, lower, *_ in eastern]


def loose_levels(columns: Sequence[Column]) -> list[int]:
    """The layers that have no part directly on the layer below."""
    layers = pairwise(zip(*columns, strict=True))
    return [
        level
        for level, (below, above) in enumerate(layers, 1)
        if not any(map(all, zip(below, above, strict=True)))
    ]
