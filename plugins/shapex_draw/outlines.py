"""The outline of each kind, as the first part clockwise from north, at size 1, with y up."""

from collections.abc import Sequence
from math import cos, pi, sin

from shapex_core import Kind

Point = tuple[float, float]
_CENTER = 0.0, 0.0
# Corners as (east, north), which are bent to fit a narrower part.
_CORNERS: dict[str, Sequence[Point]] = {
    "rectangle": [(0, 0), (0, 1), (1, 1), (1, 0)],
    "square": [(0, 0), (0, 1), (1, 1), (1, 0)],
    "star": [(0, 0), (0, 0.6), (1, 1), (0.6, 0)],
    "windmill": [(0, 0), (0, 0.6), (1, 1), (1, 0)],
    "diamond": [(0, 0), (0, 1.15), (1.15, 0)],
    "hexagon": [(0, 0), (0, 1.1), (1.1, 0)],
}
# The rim as (share of the part's angle, radius).
_RIMS: dict[str, Sequence[Point]] = {
    "circle": [(step / 16, 1) for step in range(17)],
    "gear": [(0, 0.8), (0.2, 0.8), (0.3, 1.1), (0.7, 1.1), (0.8, 0.8), (1, 0.8)],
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
        return [[(east * east_x, north + east * east_y) for east, north in corners]]
    if kind.name == "pin":
        # Near the rim, where the smaller layers above leave it in view.
        x, y = polar(angle / 2, 1.06)
        return [[(x + dx, y + dy) for dx, dy in (polar(pi * n / 6, 0.18) for n in range(12))]]
    rim = [polar(share * angle, radius) for share, radius in _RIMS.get(kind.name, _UNKNOWN_RIM)]
    facets = [[_CENTER, *rim[:2]], [_CENTER, *rim[2:4]]] if kind.name == "crystal" else []
    return [[_CENTER, *rim], *facets]
