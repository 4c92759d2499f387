"""A shape while a machine works on it: it may have gaps, and it may be changed.

A grid maps the place `layer * width + position` to the two letters of the part that is there.
"""

import re

from shapex_core import Shape

Grid = dict[int, str]
_EMPTY = "--"
_PAIR = re.compile("[^:].")


def to_grid(code: str, first_place: int = 0) -> Grid:
    parts = enumerate(_PAIR.findall(code), first_place)
    return {place: part for place, part in parts if part != _EMPTY}


def to_shape(grid: Grid, width: int) -> Shape | None:
    """The grid must have no empty layer below a part, as after settling."""
    if not grid:
        return None
    cells = [_EMPTY] * ((max(grid) // width + 1) * width)
    for place, part in grid.items():
        cells[place] = part
    for start in range(width, len(cells), width):
        cells[start] = ":" + cells[start]
    return Shape.parse("".join(cells))
