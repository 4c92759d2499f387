"""The small signs of a chart. Each is drawn around the origin, with a size for the layout."""

from math import ceil, cos, radians, sin
from typing import NamedTuple

from shapex_core import Rules
from shapex_draw import svg
from shapex_draw.scene import OUTLINE_COLOR, rgb_of

_SMALL = 11
ARROW = 6
BOLD = 'font-weight="bold"'
MUTED = "#5d6675"
_BELT = "#aab2c0"
_TRASH = "#c2453d"
_LONGEST_LABEL = 22
_WEST_HALF, _EAST_HALF = "M-4 -9a9 9 0 0 0 0 18z", "M4 -9a9 9 0 0 1 0 18z"
_EMBLEMS = {
    "cut": f"{_WEST_HALF}{_EAST_HALF}M0 -12v4m0 3v4m0 3v4m0 3v3",
    "half_destroy": f"{_EAST_HALF}M-12 -5l10 10m0 -10l-10 10",
    "quad_cut": "M-2 -2h-9a9 9 0 0 1 9 -9zM2 -2v-9a9 9 0 0 1 9 9z"
    "M2 2h9a9 9 0 0 1 -9 9zM-2 2v9a9 9 0 0 1 -9 -9z",
    "swap": "M-10 -4h20l-5 -5M10 4h-20l5 5",
    "pin_push": "M-12 -8h24v6h-24zM-7 -2v11M7 -2v11",
}


class Mark(NamedTuple):
    drawing: str
    width: int
    height: int

    def at(self, x: float, y: float) -> str:
        return svg.moved(self.drawing, x, y)


def label(content: str, size: int = _SMALL, style: str = f'fill="{MUTED}"') -> Mark:
    content = svg.shortened(content, _LONGEST_LABEL)
    drawing = svg.text(content, 0, 0.35 * size, size, style=style)
    return Mark(drawing, ceil(svg.text_width(content, size)), size + 4)


def side_by_side(first: Mark, second: Mark) -> Mark:
    width = first.width + 4 + second.width
    drawing = first.at((first.width - width) / 2, 0) + second.at((width - second.width) / 2, 0)
    return Mark(drawing, width, max(first.height, second.height))


def swatch(letter: str, rules: Rules) -> Mark:
    drop = "M0 -8C2 -4 6 -1 6 2.5A6 6 0 0 1 -6 2.5C-6 -1 -2 -4 0 -8Z"
    style = f'fill="{rgb_of(letter, rules)}" stroke="{OUTLINE_COLOR}"'
    return Mark(f'<path class="paint" d="{drop}" {style}/>', 13, 19)


def paint(letter: str, rules: Rules) -> Mark:
    """A swatch with the colour's name, for those who cannot tell colours apart."""
    name = next(color.name for color in rules.colors if color.letter == letter)
    return side_by_side(swatch(letter, rules), label(name))


def palette(letters: list[str | None], rules: Rules) -> Mark:
    """A swatch for each quadrant, where that quadrant is."""
    places = (1, -1), (1, 1), (-1, 1), (-1, -1)
    marks = [
        side_by_side(swatch(letter, rules), label(letter)) if letter else label("-")
        for letter in letters
    ]
    drawing = "".join(mark.at(15 * x, 10 * y) for mark, (x, y) in zip(marks, places, strict=True))
    return Mark(drawing, 54, 42)


def turn(turns: int, rules: Rules) -> Mark:
    """An arrow that goes the shorter way round, as a player's rotator would."""
    degrees = turns * 360 // rules.width
    end = radians(130)
    x, y = 6.5 * sin(end), -6.5 * cos(end)
    arrow = (
        f'<g class="{"clockwise" if degrees <= 180 else "anticlockwise"}"'
        f' transform="scale({1 if degrees <= 180 else -1} 1)">'
        f'<path d="M{-x:.1f} {y:.1f}A6.5 6.5 0 1 1 6.5 0" fill="none" stroke="{svg.INK}"'
        ' stroke-width="1.8"/><path d="M2.5 -0.5h8l-4 6.5z"/></g>'
    )
    return side_by_side(
        Mark(arrow, 20, 19), label(f"{min(degrees, 360 - degrees)}\u00b0", style="")
    )


def emblem(machine: str, hue: str) -> list[Mark]:
    """A sign for what a machine does, if it is one that has no settings to show."""
    if machine not in _EMBLEMS:
        return []
    style = f'fill="none" stroke="{hue}" stroke-width="1.6" stroke-linejoin="round"'
    return [Mark(f'<path d="{_EMBLEMS[machine]}" {style}/>', 28, 28)]


def trash_can() -> Mark:
    can = "M-7 -6h14M-2.5 -6v-2.5h5v2.5M-5.5 -6l1 14h9l1 -14M-1.7 -2.5v7M1.7 -2.5v7"
    style = f'fill="none" stroke="{_TRASH}" stroke-width="1.5" stroke-linejoin="round"'
    return Mark(f'<path class="trash" d="{can}" {style}/>', 16, 20)


def overflow(amount: str) -> Mark:
    """A branch down to the trash, for an item of which only some are needed."""
    caption = label(amount, style=f'fill="{_TRASH}"')
    drawing = belt("M0 -22v8") + trash_can().at(0, -3) + caption.at(0, 14)
    return Mark(drawing, caption.width, 44)


def belt(path: str) -> str:
    return f'<path class="belt" d="{path}" fill="none" stroke="{_BELT}" stroke-width="4"/>'


def bridge(path: str) -> str:
    """A pale edge under a belt, which shows that it crosses another and does not join it."""
    return f'<path d="{path}" fill="none" stroke="{svg.PAPER}" stroke-width="9"/>'


def arrowhead(x: int, y: int) -> str:
    return f'<path d="M{x} {y}l-{ARROW + 2} -5.5v11z" fill="#7c8698"/>'


def splitter(x: int, y: int) -> str:
    return f'<circle class="split" cx="{x}" cy="{y}" r="4.5" fill="{MUTED}"/>'


def merger(x: int, y: int) -> str:
    style = f'fill="{svg.PAPER}" stroke="{MUTED}" stroke-width="2.5"'
    return f'<path class="merge" d="M{x - 7} {y}l7 -7l7 7l-7 7z" {style}/>'
