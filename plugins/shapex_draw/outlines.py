"""The outline of each kind, as the first part clockwise from north, at size 1, with y up."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin

from shapex_core import Kind

Point = tuple[float, float]
_CENTER = 0.0, 0.0
# Corners as (east, north), which are bent to fit a narrower part.
_CORNERS: dict[str, Sequence[Point]] = {
    "rectangle": [(0, 0), (0, 1), (1, 1), (1, 0)],
    "square": [(0, 0), (0, 1), (1, 1), (1, 0)],
    "star": [(0, 0), (0, 0.6), (1, 1), (0.6, 0)],
    "windmill": [(0, 0), (0, 0.6), (1, 1), (1, 0)],
    "diamond": [
        (0, 0),
        (0, 1),
        *((1 - 0.73 * cos(pi * step / 16), 1 - 0.73 * sin(pi * step / 16)) for step in range(9)),
        (1, 0),
    ],
    "kind X": [(0, 0), (0, 0.6), (0.35, 0.93), (0.9, 0.38), (0.55, 0)],
    "kind Y": [(0, 0), (0, 0.5), (0.43, 0.9), (0.45, 0.45), (0.9, 0.43), (0.5, 0)],
    "hexagon": [(0, 0), (0, 1.1), (1.1, 0)],
}
# The rim as (share of the part's angle, radius).
_RIMS: dict[str, Sequence[Point]] = {
    "circle": [(step / 16, 1) for step in range(17)],
    "gear": [(0, 1), (0.5, 0.58), (1, 1)],
    "flower": [(step / 16, 0.65 + 0.5 * sin(pi * step / 16) ** 0.6) for step in range(17)],
    "crystal": [(0, 0.85), (0.25, 1.05), (0.5, 0.9), (0.75, 1.05), (1, 0.85)],
}
_UNKNOWN_RIM = [(0, 1), (0.35, 1.1), (0.5, 0.95), (0.65, 1.1), (1, 1)]


def polar(angle: float, radius: float) -> Point:
    return radius * sin(angle), radius * cos(angle)


def has_outline(kind: Kind) -> bool:
    return bool(kind.outline) or kind.name in (*_CORNERS, *_RIMS, "pin")


def outlines(kind: Kind, angle: float) -> list[list[Point]]:
    """The polygon of a part that spans `angle`, then any facets that lie on it."""
    if corners := kind.outline or _CORNERS.get(kind.name):
        east_x, east_y = polar(angle, 1)
        bent = [(east * east_x, north + east * east_y) for east, north in corners]
        # Bending pushes a square's corner far out, so shrink it back to its distance.
        reach = max(hypot(*corner) for corner in bent)
        scale = min(1, max(hypot(*corner) for corner in corners) / (reach or 1))
        return [[(x * scale, y * scale) for x, y in bent]]
    if kind.name == "pin":
        # Near the rim, where the smaller layers above leave it in view.
        x, y = polar(angle / 2, 1.06)
        return [[(x + dx, y + dy) for dx, dy in (polar(pi * n / 6, 0.18) for n in range(12))]]
    rim = [polar(share * angle, radius) for share, radius in _RIMS.get(kind.name, _UNKNOWN_RIM)]
    facets = [[_CENTER, *rim[:2]], [_CENTER, *rim[2:4]]] if kind.name == "crystal" else []
    return [[_CENTER, *rim], *facets]
