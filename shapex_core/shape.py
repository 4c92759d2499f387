"""The immutable `Shape`, and all of the bit arithmetic behind it.

A shape is one little-endian integer that spells its code: two bytes a cell, kind then colour, with
zero for a dash. Every ASCII letter has bit 6 set, so that one bit tells whether a byte is in use.
A digit, which lacks that bit, is stored with bits 6 and 7 added.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from struct import unpack
from typing import Any, Final, Literal, NoReturn

import attrs

from shapex_core.errors import InputError, quote
from shapex_core.layer import EMPTY, WIDTHS, Layer, Quadrant

WEST: Final = "west"
EAST: Final = "east"
Region = Collection[int] | Literal["west", "east"]

HEIGHT_LIMIT = 64
_EVERYWHERE: Any = object()
_CELL_BITS = 16
_LETTER_BIT = 6
_CELL = "(?:[A-Za-z0-9][A-Za-z-]|--)"
_LETTERS = {chr(code): code for code in range(128) if chr(code).isalpha()}
_DIGITS = b"0123456789"
_WRITTEN, _STORED = b"-" + _DIGITS, bytes([0, *(digit | 0xC0 for digit in _DIGITS)])
_PACK, _UNPACK = bytes.maketrans(_WRITTEN, _STORED), bytes.maketrans(_STORED, _WRITTEN)


def _repeat(pattern: int, bits: int, times: int) -> int:
    return pattern * (((1 << bits * times) - 1) // ((1 << bits) - 1))


class _Masks:
    """The masks for one width, computed once and tall enough for any shape."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.layer_bits = width * _CELL_BITS
        self.layer = (1 << self.layer_bits) - 1
        self.kinds = _repeat(0xFF, _CELL_BITS, width * HEIGHT_LIMIT)
        self.filled = _repeat(1 << _LETTER_BIT, _CELL_BITS, width * HEIGHT_LIMIT)
        self.colored = self.filled << 8
        self.lowest = {n: (1 << n * self.layer_bits) - 1 for n in range(1, HEIGHT_LIMIT + 1)}
        self._first_column = _repeat(0xFFFF, self.layer_bits, HEIGHT_LIMIT)
        self.regions: dict[object, int] = {
            _EVERYWHERE: self.columns(range(width)),
            EAST: self.columns(range(width // 2)),
            WEST: self.columns(range(width // 2, width)),
        }
        self.turns = [self._turn(count) for count in range(width)]

    def _turn(self, count: int) -> tuple[int, int, int, int]:
        """The cells that move on and by how many bits, then those that wrap around past north."""
        rest = self.width - count
        moving, wrapping = self.columns(range(rest)), self.columns(range(rest, self.width))
        return moving, count * _CELL_BITS, wrapping, rest * _CELL_BITS

    def columns(self, positions: Iterable[object]) -> int:
        mask = 0
        for position in positions:
            if not isinstance(position, int) or not 0 <= position < self.width:
                raise InputError(
                    f"{quote(positions)} is not a region "
                    f"(use WEST, EAST or positions from 0 to {self.width - 1})"
                )
            mask |= self._first_column << position * _CELL_BITS
        return mask


_MASKS = {width: _Masks(width) for width in WIDTHS}


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Shape:
    """A stack of layers of one width, none of them empty. "No shape" is None.

    Make one with `Shape.parse`, `Shape.from_layers` or `Shape.from_cells`.
    """

    _cells: int
    width: int

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise InputError("make a shape with Shape.parse(code) or Shape.from_layers(layers)")

    @staticmethod
    def parse(code: str) -> Shape:
        """Read a code such as `RuCw--Cw:----Ru--`. This checks its structure, not its letters."""
        width = len(code.partition(":")[0]) // 2 if isinstance(code, str) else 0
        if width not in WIDTHS or not _structure(width).fullmatch(code):
            raise InputError(f"{quote(code)} is not a shape code: {_structure_problem(code)}")
        spelling = code.encode().translate(_PACK, b":")
        return _shape(int.from_bytes(spelling, "little"), width)

    @staticmethod
    def from_layers(layers: Iterable[Layer]) -> Shape | None:
        """Pile up layers from the bottom, leaving out empty ones. None if no layer is left."""
        codes = []
        for layer in layers:
            if not isinstance(layer, Layer):
                raise InputError(f"a shape is made of Layer objects, not {quote(layer)}")
            if any(layer.quadrants):
                codes.append(str(layer))
        return Shape.parse(":".join(codes)) if codes else None

    @staticmethod
    def from_cells(cells: Iterable[Quadrant | None], width: int) -> Shape | None:
        """Make a shape from `cells`, leaving out empty layers. None if no layer is left."""
        if width not in WIDTHS:
            raise InputError(f"a shape's width is 4 or 6, not {quote(width)}")
        codes = [
            cell.kind + cell.color if isinstance(cell, Quadrant) else _empty(cell) for cell in cells
        ]
        if len(codes) % width or len(codes) > width * HEIGHT_LIMIT:
            raise InputError(
                f"{len(codes)} cells do not make up to {HEIGHT_LIMIT} layers of {width}"
            )
        packed = int.from_bytes("".join(codes).encode().translate(_PACK), "little")
        return _shape(packed, width).select(_EVERYWHERE)

    @property
    def cells(self) -> tuple[Quadrant | None, ...]:
        """Every place, layer by layer from the bottom. The index is `level * width + position`."""
        count = self.width * self.height
        return tuple(map(_part, unpack(f"<{count}H", self._cells.to_bytes(2 * count, "little"))))

    def cell(self, level: int, position: int) -> Quadrant | None:
        """The part at a place, counted from 0. None if it is empty, or above the top layer."""
        if level < 0 or not 0 <= position < self.width:
            raise InputError(f"{self} has no position {position} in layer {level}")
        return _part(self._cells >> (level * self.width + position) * _CELL_BITS & 0xFFFF)

    @property
    def layers(self) -> tuple[Layer, ...]:
        """The layers, from the bottom up."""
        cells, width = self.cells, self.width
        return tuple([Layer(cells[at : at + width]) for at in range(0, len(cells), width)])

    @property
    def height(self) -> int:
        """The number of layers."""
        return self._cells.bit_length() // (self.width * _CELL_BITS) + 1

    def select(self, region: Region) -> Shape | None:
        """Keep `WEST`, `EAST` or the given positions, on every layer. Emptied layers close up."""
        masks = _MASKS[self.width]
        try:
            cells = self._cells & masks.regions[region]
        except (KeyError, TypeError):
            cells = self._cells & masks.columns(region)
        layer, layer_bits = masks.layer, masks.layer_bits
        shift, rest = 0, cells
        while rest > layer:
            above = rest >> layer_bits
            if rest & layer:
                shift += layer_bits
            else:  # Move all that is above this empty layer down by one.
                cells ^= (rest ^ above) << shift
            rest = above
        return _shape(cells, self.width) if cells else None

    def rotate(self, turns: int) -> Shape:
        """Move every part clockwise by that many positions; a negative count turns back."""
        cells, width = self._cells, self.width
        moving, forward, wrapping, back = _MASKS[width].turns[turns % width]
        return _shape((cells & moving) << forward | (cells & wrapping) >> back, width)

    def overlay(self, top: Shape, max_layers: int) -> Shape:
        """Lower `top` as one piece until it touches a part or the floor; keep `max_layers`."""
        cells, width = self._cells, self.width
        if top.width != width:
            raise InputError(f"{self} and {top} have different widths")
        masks = _MASKS[width]
        layer_bits = masks.layer_bits
        falling = top._cells & masks.filled
        shift = cells.bit_length() // layer_bits * layer_bits
        while shift >= 0 and not cells >> shift & falling:
            shift -= layer_bits
        try:
            kept = masks.lowest[max_layers]
        except KeyError:
            raise InputError(f"max_layers is 1 to {HEIGHT_LIMIT}, not {max_layers!r}") from None
        return _shape((cells | top._cells << shift + layer_bits) & kept, width)

    def recolor(self, color: str) -> Shape:
        """Give `color` to every part that has a colour."""
        cells, masks = self._cells, _MASKS[self.width]
        try:
            colors = ((cells & masks.colored) >> _LETTER_BIT) * _LETTERS[color]
        except KeyError:
            raise InputError(f"a colour is one ASCII letter, not {quote(color)}") from None
        return _shape(cells & masks.kinds | colors, self.width)

    def __str__(self) -> str:
        size, height = 2 * self.width, self.height
        layers = unpack(f"{size}s" * height, self._cells.to_bytes(size * height, "little"))
        return b":".join(layers).translate(_UNPACK).decode()

    def __repr__(self) -> str:
        return f"Shape.parse({str(self)!r})"

    def __hash__(self) -> int:
        return hash(self._cells)

    def __reduce__(self) -> tuple[Callable[[str], Shape], tuple[str]]:
        # A pickle holds the code, so it outlives any change to the packing.
        return Shape.parse, (str(self),)


def code_pattern(layer: str, max_layers: int) -> re.Pattern[str]:
    """Matches layers that are joined by colons."""
    return re.compile(f"(?:{layer}(?::(?!\\Z)|\\Z)){{1,{max_layers}}}")


@cache
def _structure(width: int) -> re.Pattern[str]:
    return code_pattern(f"(?!-{{{2 * width}}}){_CELL}{{{width}}}", HEIGHT_LIMIT)


@cache
def _part(cell: int) -> Quadrant | None:
    return Quadrant(*cell.to_bytes(2, "little").translate(_UNPACK).decode()) if cell else None


def _empty(cell: object) -> str:
    if cell is not None:
        raise InputError(f"a cell is a Quadrant or None, not {quote(cell)}")
    return EMPTY


def split_cells(layer_code: str) -> list[str]:
    return [layer_code[at : at + 2] for at in range(0, len(layer_code), 2)]


def _structure_problem(code: object) -> str:
    if not isinstance(code, str):
        return "a code is text"
    layers = code.split(":", HEIGHT_LIMIT)[:HEIGHT_LIMIT]
    for number, layer in enumerate(layers, 1):
        if not re.fullmatch(f"{_CELL}{{4}}|{_CELL}{{6}}", layer):
            problem = f"layer {number} must be 4 (or 6) pairs of kind and colour, as in 'Cu--RgCu'"
            stray = re.search("[^A-Za-z0-9-]", layer)
            return f"{problem} (it has a stray {quote(stray[0])})" if stray else problem
        if len(layer) != len(layers[0]):
            return f"layer {number} is not as wide as layer 1"
        if not layer.strip("-"):
            return f"layer {number} is empty (leave it out)"
    return f"it has more than {HEIGHT_LIMIT} layers"


class _Draft:
    """A shape that is not frozen yet. Filling one in is much faster than a frozen constructor."""

    __slots__ = ("_cells", "width")


def _shape(cells: int, width: int) -> Shape:
    draft: Any = _Draft()
    draft._cells = cells
    draft.width = width
    draft.__class__ = Shape
    return draft  # type: ignore[no-any-return]
