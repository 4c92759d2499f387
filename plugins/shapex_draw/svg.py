"""Pieces of SVG. All text goes through `text`, which keeps it from becoming markup."""

from collections.abc import Iterable

from shapex_core import Rules, Shape
from shapex_draw.outlines import Point
from shapex_draw.scene import OUTLINE_COLOR, RADIUS, patches

SHAPE_SIZE = 92
CELL_WIDTH = 116
LINE_HEIGHT = 15
FONT_SIZE = 12
# A little over a monospaced letter's usual width.
LETTER_WIDTH = 0.63
_FONTS = "'DejaVu Sans Mono', Consolas, Menlo, 'Liberation Mono', monospace"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def document(width: float, height: float, elements: Iterable[str]) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:.0f} {height:.0f}"'
            f' font-family="{_FONTS}" text-anchor="middle" fill="#2b2f36">',
            f'<rect {size} rx="8" fill="#f7f8fa"/>',
            *elements,
            "</svg>\n",
        ]
    )


def text(content: str, x: float, y: float, size: float = FONT_SIZE, anchor: str = "middle") -> str:
    # XML has no way at all to write most control characters.
    printable = "".join(each if each.isprintable() else "\ufffd" for each in content)
    place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size:.3g}" text-anchor="{anchor}"'
    return f"<text {place}>{printable.translate(_ESCAPES)}</text>"


def caption(content: str, x: float, top: float) -> str:
    """A value's text, a line for each of its layers, each line cut to fit a cell."""
    room = int(CELL_WIDTH / (FONT_SIZE * LETTER_WIDTH))
    lines = (
        each if len(each) <= room else each[: room - 1] + "\u2026" for each in content.split(":")
    )
    return "".join(text(line, x, top + LINE_HEIGHT * row) for row, line in enumerate(lines, 1))


def figure(shape: Shape, rules: Rules, x: float, top: float) -> str:
    """A shape, centred on `x`."""
    elements = [f'<circle r="{RADIUS}" fill="#283241" fill-opacity="0.1"/>']
    stroke = f'stroke="{OUTLINE_COLOR}" stroke-width="0.75" stroke-linejoin="round"'
    for patch in patches(shape, rules):
        elements.append(_polygon(patch.points, f'fill="{patch.fill}" {stroke}'))
        elements += [_polygon(facet, 'fill="#fff" fill-opacity="0.5"') for facet in patch.facets]
        if patch.label:
            label_x, label_y = patch.label_point
            elements.append(text(patch.label, label_x, label_y + 0.7, size=2))
    move = f"translate({x:g} {top + SHAPE_SIZE / 2:g}) scale({SHAPE_SIZE / 2 / RADIUS:g})"
    return f'<g transform="{move}">{"".join(elements)}</g>'


def arrow(left: float, right: float, y: float) -> str:
    path = f"M{left:g} {y:g}H{right:g}m-7 -5l7 5l-7 5"
    return f'<path d="{path}" fill="none" stroke="{OUTLINE_COLOR}" stroke-width="1.5"/>'


def _polygon(points: Iterable[Point], style: str) -> str:
    corners = " ".join(f"{round(x, 2) + 0:g},{round(y, 2) + 0:g}" for x, y in points)
    return f'<polygon points="{corners}" {style}/>'
