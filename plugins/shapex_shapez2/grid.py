"""A shape while a machine works on it: it may have gaps, and it may be changed.

A grid maps the place `layer * width + position` to the part that is there.
"""

from collections.abc import Iterable

from shapex_core import Quadrant, Shape

Grid = dict[int, Quadrant]


def to_grid(cells: Iterable[Quadrant | None], first_place: int = 0) -> Grid:
    return {place: part for place, part in enumerate(cells, first_place) if part}


def to_shape(grid: Grid, width: int) -> Shape | None:
    if not grid:
        return None
    return Shape.from_cells(map(grid.get, range((max(grid) // width + 1) * width)), width)
