"""A shape as text: a chart of its layers, and in colour a picture made of half blocks."""

from collections.abc import Sequence
from itertools import pairwise

from shapex_core import Rules, Shape
from shapex_draw.outlines import Point
from shapex_draw.scene import OUTLINE_COLOR, RADIUS, Patch, patches

HALF_BLOCK = "\u2580"
_PIXELS = 40
_BACKGROUND = "#d7d7d7"
# The levels of red, green and blue in a 256-colour terminal.
_LEVELS = 0, 95, 135, 175, 215, 255


def chart(shape: Shape) -> str:
    """The code, then each layer as seen from above, with north at the top."""
    titles = [f"layer {number}" for number in range(1, shape.height + 1)]
    rings = [[str(part or "--") for part in layer.quadrants] for layer in shape.layers]
    rows = [[f" {ring[-1 - row]} {ring[row]}" for ring in rings] for row in range(shape.width // 2)]
    lines = ("".join(cell.ljust(10) for cell in row).rstrip() for row in [titles, *rows])
    return "\n".join([str(shape), *lines])


def half_blocks(shape: Shape, rules: Rules) -> str:
    from_top = list(patches(shape, rules))[::-1]
    steps = [(pixel + 0.5) * 2 * RADIUS / _PIXELS - RADIUS for pixel in range(_PIXELS)]
    seen = [
        [next((p for p in from_top if _contains(p.points, x, y)), None) for x in steps]
        for y in steps
    ]

    def color(row: int, column: int) -> str:
        patch = seen[row][column]
        neighbours = (
            seen[min(row + 1, _PIXELS - 1)][column],
            seen[row][min(column + 1, _PIXELS - 1)],
        )
        if any(other is not patch for other in neighbours):
            return OUTLINE_COLOR
        return _fill(patch, steps[column], steps[row])

    lines = (
        "".join(
            f"\x1b[38;5;{_nearest(color(row, at))};48;5;{_nearest(color(row + 1, at))}m{HALF_BLOCK}"
            for at in range(_PIXELS)
        )
        + "\x1b[0m"
        for row in range(0, _PIXELS, 2)
    )
    return "\n".join(lines)


def _fill(patch: Patch | None, x: float, y: float) -> str:
    if patch is None:
        return _BACKGROUND
    if any(_contains(facet, x, y) for facet in patch.facets):
        return "#" + bytes((level + 255) // 2 for level in bytes.fromhex(patch.fill[1:])).hex()
    return patch.fill


def _contains(polygon: Sequence[Point], x: float, y: float) -> bool:
    """A ray from inside crosses an odd number of edges."""
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*polygon, polygon[0]])
    )
    return crossings % 2 == 1


def _nearest(rgb: str) -> int:
    red, green, blue = (
        _LEVELS.index(min(_LEVELS, key=lambda level: abs(level - wanted)))
        for wanted in bytes.fromhex(rgb[1:])
    )
    return 16 + 36 * red + 6 * green + blue
