"""Pieces of SVG. All text goes through `text`, which keeps it from becoming markup."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from shapex_core import Rules, Shape
from shapex_draw.outlines import Point
from shapex_draw.scene import OUTLINE_COLOR, RADIUS, patches

SHAPE_SIZE = 92
CELL_WIDTH = 116
LINE_HEIGHT = 15
FONT_SIZE = 12
INK = "#2b2f36"
PAPER = "#f7f8fa"
# A little over a monospaced letter's usual width.
_LETTER_WIDTH = 0.63
_FONTS = "'DejaVu Sans Mono', Consolas, Menlo, 'Liberation Mono', monospace"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def document(
    width: float, height: float, elements: Iterable[str], *, paper: bool = True, zoom: float = 1
) -> str:
    size = f'width="{width * zoom:.0f}" height="{height * zoom:.0f}"'
    background = f'<rect width="{width:.0f}" height="{height:.0f}" rx="8" fill="{PAPER}"/>'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width:.0f} {height:.0f}"'
            f' font-family="{_FONTS}" text-anchor="middle" fill="{INK}">',
            *([background] if paper else []),
            *elements,
            "</svg>\n",
        ]
    )


def text(
    content: str,
    x: float,
    y: float,
    size: float = FONT_SIZE,
    anchor: str = "middle",
    style: str = "",
) -> str:
    if not content:
        return ""
    # XML has no way at all to write most control characters.
    printable = "".join(each if each.isprintable() else "\ufffd" for each in content)
    place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size:.3g}" text-anchor="{anchor}" {style}'
    return f"<text {place.rstrip()}>{printable.translate(_ESCAPES)}</text>"


def text_width(content: str, size: float) -> float:
    cells = sum(2 if east_asian_width(each) in "WF" else 1 for each in content)
    return cells * size * _LETTER_WIDTH


def shortened(content: str, room: int) -> str:
    return content if len(content) <= room else content[: room - 1] + "\u2026"


def caption(shape: Shape, x: float, top: float) -> str:
    """A shape's code, a line for each layer."""
    lines = enumerate(str(shape).split(":"), 1)
    return "".join(text(line, x, top + LINE_HEIGHT * row) for row, line in lines)


def figure(shape: Shape, rules: Rules, x: float, top: float, size: int = SHAPE_SIZE) -> str:
    """A shape, centred on `x`."""
    elements = [f'<circle r="{RADIUS}" fill="#283241" fill-opacity="0.1"/>']
    stroke = f'stroke="{OUTLINE_COLOR}" stroke-width="0.75" stroke-linejoin="round"'
    for patch in patches(shape, rules):
        elements.append(_polygon(patch.points, f'fill="{patch.fill}" {stroke}'))
        elements += [_polygon(facet, 'fill="#fff" fill-opacity="0.5"') for facet in patch.facets]
        if patch.label:
            label_x, label_y = patch.label_point
            elements.append(text(patch.label, label_x, label_y + 0.7, size=2))
    move = f"translate({x:g} {top + size / 2:g}) scale({size / 2 / RADIUS:g})"
    return f'<g transform="{move}">{"".join(elements)}</g>'


def moved(drawing: str, x: float, y: float) -> str:
    return drawing and f'<g transform="translate({x:g} {y:g})">{drawing}</g>'


def _polygon(points: Iterable[Point], style: str) -> str:
    corners = " ".join(f"{round(x, 2) + 0:g},{round(y, 2) + 0:g}" for x, y in points)
    return f'<polygon points="{corners}" {style}/>'
