"""The pictures of a building: on the map, as a ghost, in the toolbar and in the panel."""

import attrs

from shapex_mod.design import Design, Slot
from shapex_mod.figures import INK, Figures, document, drop, label, placed
from shapex_mod.trial import Example

TILE = 192
# The mod puts the author's picture here, so that the file holds it only once.
_PICTURE = '<image href="#picture" width="{}" height="{}"/>'
_BODY, _EDGE, _METAL, _SCREEN = "#dde1ea", "#63656e", "#9194a0", "#f7f8fa"
_ARROW = "M0 -13L22 13H-22Z"
_BLUE_TINT = "0.1 0.3 0.1 0 0.1  0.1 0.3 0.1 0 0.42  0.04 0.1 0.04 0 0.82  0 0 0 1 0"
_MIDDLE = 88
# On the map, the game stretches a sprite to 36 units for each tile of 32.
_ON_MAP = 32 / 36
_PANEL = 384


@attrs.frozen
class Art:
    """`caption` names the variant. Inputs are along the bottom, and outputs along the top."""

    design: Design
    title: str
    caption: str
    example: Example | None
    has_picture: bool
    figures: Figures

    @property
    def _width(self) -> int:
        return TILE * self.design.width

    def sprite(self) -> str:
        margin = (1 - _ON_MAP) / 2
        shrunk = placed(self._building(), margin * self._width, margin * TILE, _ON_MAP)
        return document(self._width, TILE, shrunk)

    def ghost(self) -> str:
        tint = (
            '<filter id="tint" color-interpolation-filters="sRGB">'
            f'<feColorMatrix values="{_BLUE_TINT}"/></filter>'
        )
        return document(self._width, TILE, tint, f'<g filter="url(#tint)">{self._building()}</g>')

    def icon(self) -> str:
        if self.has_picture:
            return document(128, 128, _PICTURE.format(128, 128))
        before, after = self._items()
        if not (before and after):
            only = [self.figures.item(code, 64, 64, 56) for code in before + after]
            return document(128, 128, only[0] if only else label(self.title[:2], 64, 64, 72, 128))
        turn = f'<path d="M18 72v32h18m-9 -10l10 10l-10 10" {_line(_METAL, 7)}/>'
        first = self.figures.item(before[0], 30, 30, 30)
        return document(128, 128, first, turn, self.figures.item(after[0], 85, 85, 43))

    def panel(self) -> str:
        """The building between belts that carry the example."""
        inputs, outputs = self.example or ((), ())
        scale = _PANEL / max(self._width, 2.2 * TILE)
        reach = _PANEL / scale / 2
        elements = []
        for slots, codes, side in (
            (self.design.inputs, inputs, 1),
            (self.design.outputs, outputs, -1),
        ):
            for at in range(len(slots)):
                x = (at + 0.5) * TILE
                belt = f"M{x:g} {TILE / 2:g}v{side * reach:g}"
                elements.append(f'<path d="{belt}" {_line("#c9ccd4", 116)}/>')
                if codes and (code := codes[at]):
                    elements.append(self.figures.item(code, x, TILE / 2 + side * 154, 52))
        scene = "".join([*elements, self._building()])
        left, top = (_PANEL - scale * self._width) / 2, (_PANEL - scale * TILE) / 2
        ground = f'<rect width="{_PANEL}" height="{_PANEL}" fill="#eceef2"/>'
        return document(_PANEL, _PANEL, ground, placed(scene, left, top, scale))

    def _building(self) -> str:
        width = self._width
        if self.has_picture:
            elements = [_PICTURE.format(width, TILE)]
        else:
            hull = f"M33 7H{width - 33}l26 26V159l-26 26H33l-26 -26V33Z"
            elements = [
                placed(f'<path d="{hull}" fill-opacity="0.08"/>', 6, 7),
                f'<path d="{hull}" fill="{_BODY}" stroke="{_EDGE}" stroke-width="7"/>',
                self._screen(),
            ]
        for slots, y in (self.design.inputs, 174), (self.design.outputs, 18):
            for at, slot in enumerate(slots):
                is_hollow = slot.port.optional and slot in self.design.inputs
                elements.append(placed(_port(slot, is_hollow), (at + 0.5) * TILE, y))
        if self.caption:
            elements.append(label(self.caption, width / 2, 140, 26, width - 40))
        return "".join(elements)

    def _screen(self) -> str:
        before, after = self._items()
        row: list[str | None] = [*before, None, *after] if before and after else [*before, *after]
        widths = [58 if code else 22 for code in row] or [self._width - 54]
        scale = min(1, (self._width - 54) / sum(widths))
        x = -sum(widths) / 2
        frame = f'x="{x - 6:g}" y="-35" width="{12 - 2 * x:g}" height="70" rx="14"'
        elements = [f'<rect {frame} fill="{_SCREEN}" stroke="{_METAL}" stroke-width="4"/>']
        for code, width in zip(row, widths, strict=False):
            sign = f'<path d="M{x + 7:g} -9l9 9l-9 9" {_line(_EDGE, 5)}/>'
            elements.append(self.figures.item(code, x + width / 2, 0, 28) if code else sign)
            x += width
        if not row:
            elements.append(label(self.title, 0, 0, 28, widths[0]))
        return placed("".join(elements), self._width / 2, _MIDDLE, scale)

    def _items(self) -> tuple[list[str], list[str]]:
        inputs, outputs = self.example or ((), ())
        return list(filter(None, inputs)), list(filter(None, outputs))


def _port(slot: Slot, is_hollow: bool) -> str:
    """An arrow for shapes and a drop for colours; hollow if the belt may be left out."""
    fill = _SCREEN if is_hollow else _METAL
    if slot.port.type.name == "paint":
        return placed(drop(fill, INK, 3), 0, 0, 1.6)
    return f'<path d="{_ARROW}" fill="{fill}" stroke="{_EDGE}" stroke-width="6"/>'


def _line(color: str, thickness: int) -> str:
    return f'fill="none" stroke="{color}" stroke-width="{thickness}"'
