"""A shape as coloured polygons, on a square canvas with the origin in the middle and y down."""

from collections.abc import Iterator
from colorsys import hsv_to_rgb
from math import cos, sin, tau
from typing import NamedTuple

from shapex_core import Quadrant, Rules, Shape
from shapex_draw.outlines import Point, has_outline, outlines, polar

RADIUS = 11.5
OUTLINE_COLOR = "#55575a"
_COLORLESS = "#71757d"


class Patch(NamedTuple):
    """One part. `label` spells it out when the picture alone cannot tell what it is."""

    points: list[Point]
    facets: list[list[Point]]
    fill: str
    label: str
    label_point: Point


def patches(shape: Shape, rules: Rules) -> Iterator[Patch]:
    """Yield the parts in the order in which to paint them."""
    shrink = 0.22 if rules.max_layers <= 4 else 0.7 / (rules.max_layers - 1)
    for level, layer in enumerate(shape.layers):
        for position, part in enumerate(layer.quadrants):
            if part:
                yield _patch(part, rules, position, size=10 * (0.9 - shrink * level))


def _patch(part: Quadrant, rules: Rules, position: int, size: float) -> Patch:
    kind = next(kind for kind in rules.kinds if kind.letter == part.kind)
    span = tau / rules.width
    turn_cos, turn_sin = size * cos(position * span), size * sin(position * span)

    def placed(point: Point) -> Point:
        x, y = point
        return x * turn_cos + y * turn_sin, x * turn_sin - y * turn_cos

    body, *facets = (list(map(placed, polygon)) for polygon in outlines(kind, span))
    label = "" if _given_rgb(part.color, rules) and has_outline(kind) else str(part)
    label_point = placed(polar(span / 2, max(0.5, 0.97 - 1.4 / size)))
    return Patch(body, facets, rgb_of(part.color, rules), label, label_point)


def rgb_of(letter: str, rules: Rules) -> str:
    return _given_rgb(letter, rules) or _invented_color(letter)


def _given_rgb(letter: str, rules: Rules) -> str | None:
    return next((color.rgb for color in rules.colors if color.letter == letter), _COLORLESS)


def _invented_color(letter: str) -> str:
    golden_hue = ord(letter) * 0.618034 % 1  # Keeps neighbouring letters far apart.
    return "#" + bytes(round(255 * share) for share in hsv_to_rgb(golden_hue, 0.5, 0.95)).hex()
