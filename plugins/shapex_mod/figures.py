"""Pieces of SVG, and the items in it. Shapes are as `shapex_draw` draws them."""

from base64 import b64encode
from html import escape
from xml.etree import ElementTree

from shapex_core import Color, Kind, Rules
from shapex_draw import draw_icon

INK = "#55575a"
# In the units of shapex_draw: the disc behind a shape, and the size of a bottom part.
_DISC_RADIUS = 11.5
_PART_SIZE = 9
_DROP = "M0 -10C3 -5 7.5 -1.5 7.5 3A7.5 7.5 0 0 1 -7.5 3C-7.5 -1.5 -3 -5 0 -10Z"


def document(width: int, height: int, *elements: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    style = 'stroke-linejoin="round" stroke-linecap="round" font-family="sans-serif"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(elements)}</svg>'


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def placed(element: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:.3g})">{element}</g>'


def label(text: str, x: float, y: float, size: float, room: float) -> str:
    """A centred line, cut to fit."""
    most = max(2, int(room / (0.62 * size)))
    text = text if len(text) <= most else text[: most - 1] + "\u2026"
    # XML has no way at all to write most control characters.
    text = "".join(each if each.isprintable() else "\ufffd" for each in text)
    style = f'font-size="{size:g}" font-weight="bold" text-anchor="middle" fill="{INK}"'
    return f'<text x="{x:g}" y="{y + 0.36 * size:g}" {style}>{escape(text)}</text>'


def drop(fill: str, stroke: str = INK, thickness: float = 1.2) -> str:
    """The sign of a colour, 20 high."""
    return f'<path d="{_DROP}" fill="{fill}" stroke="{stroke}" stroke-width="{thickness}"/>'


class Figures:
    """Draws the items of one rule set."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def item(self, code: str, x: float, y: float, radius: float) -> str:
        """A shape or a colour, by its code or its letter."""
        if color := next((each for each in self._rules.colors if each.letter == code), None):
            return placed(drop(self.rgb(color)), x, y, radius / _DISC_RADIUS)
        parts = "".join(
            f'<polygon points="{part["points"]}" fill="{part["fill"]}"/>'
            for part in self._parts(code)
        )
        disc = f'<circle r="{_DISC_RADIUS}" fill="#283241" fill-opacity="0.1"/>'
        figure = f'{disc}<g stroke="{INK}" stroke-width="0.75">{parts}</g>'
        return placed(figure, x, y, radius / _DISC_RADIUS)

    def rgb(self, color: Color) -> str:
        return self._parts(f"C{color.letter}------")[0]["fill"]

    def outline(self, kind: Kind) -> list[list[float]]:
        """The corners of the north-east part at size 1, with y down."""
        corners = self._parts(f"{kind.letter}u------")[0]["points"].split()
        return [[round(float(n) / _PART_SIZE, 3) for n in each.split(",")] for each in corners]

    def _parts(self, code: str) -> list[dict[str, str]]:
        picture = ElementTree.fromstring(draw_icon(code, rules=self._rules).svg)
        # Those without a stroke are highlights, which the game does not draw.
        return [p.attrib for p in picture.iterfind(".//{*}polygon") if "stroke" in p.attrib]
