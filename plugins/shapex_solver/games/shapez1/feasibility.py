"""Decides which patterns of filled quadrants the four stock machines can make.

A pattern is an integer with bit `4 * layer + quadrant` set for each part. Working backwards:

- a single layer can be made, a quadrant at a time;
- so can anything that fits in one half, on a scaffold in the other half that is then cut away;
- anything else came out of the stacker, perhaps losing a fifth layer that only served as scaffold.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from shapex_solver.engine.codes import EMPTY, rows_of

WIDTH = MAX_LAYERS = 4
_FIFTH_LAYER = WIDTH * MAX_LAYERS
_COLUMN = 0x11111
_HALVES = [_COLUMN * pair for pair in (0b0011, 0b0110, 0b1100, 0b1001)]
_SCAFFOLDS = sorted(range(1, 16), key=lambda layer: (layer not in (3, 6, 12, 9), layer.bit_count()))


class Split(NamedTuple):
    """The stacker's two inputs, both where they end up. `top` may reach into a fifth layer."""

    bottom: int
    top: int


def pattern_of(code: str) -> int:
    cells = (cell for row in rows_of(code) for cell in row)
    return sum(1 << bit for bit, cell in enumerate(cells) if cell != EMPTY)


def fits_in_half(pattern: int) -> bool:
    return any(pattern & half == pattern for half in _HALVES)


def is_pile(pattern: int) -> bool:
    """Tell whether each layer rests on the one below, so that they can be stacked one by one."""
    return _layers(pattern & pattern << WIDTH) == _layers(pattern) - 1


class Patterns:
    """The backward search, with its memory."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bool], bool] = {}

    def can_make(self, pattern: int, overflow: bool = True) -> bool:
        if pattern < 1 << WIDTH or fits_in_half(pattern):
            return True
        if (pattern, overflow) not in self._known:
            self._known[pattern, overflow] = any(self.splits(pattern, overflow))
        return self._known[pattern, overflow]

    def splits(self, pattern: int, overflow: bool = True) -> Iterator[Split]:
        """Yield the ways to stack a pattern from two that can be made, the plainest first."""
        divisions = []
        for bottom, top in _divisions(pattern):
            divisions.append((bottom, top))
            if self._works(bottom, top, overflow):
                yield Split(bottom, top)
        if overflow and pattern >> _FIFTH_LAYER - WIDTH:
            for scaffold, (bottom, top) in product(_SCAFFOLDS, divisions):
                # A top that needed a fifth layer of its own would make the search circular.
                if self._works(bottom, top | scaffold << _FIFTH_LAYER, overflow=False):
                    yield Split(bottom, top | scaffold << _FIFTH_LAYER)

    def _works(self, bottom: int, top: int, overflow: bool) -> bool:
        lowered = _lowered(top)
        rests = lowered == top or bottom << WIDTH & top
        return (
            bool(rests)
            and lowered < 1 << _FIFTH_LAYER
            and not _has_gap(lowered)
            and self.can_make(lowered, overflow)
            and self.can_make(bottom, overflow)
        )


def _divisions(pattern: int) -> Iterator[tuple[int, int]]:
    """Yield each way to part every column into a lower and an upper piece; level cuts first."""
    level = [pattern & (1 << WIDTH * height) - 1 for height in range(MAX_LAYERS - 1, 0, -1)]
    yield from ((bottom, pattern ^ bottom) for bottom in level if bottom != pattern)
    choices = [
        sorted({pattern & _COLUMN << at & (1 << WIDTH * height) - 1 for height in range(5)})
        for at in range(WIDTH)
    ]
    bottoms = [b for b in map(sum, product(*choices)) if 0 < b < pattern and b not in level]
    for bottom in sorted(bottoms, key=lambda b: _layers(b & _fill_layers(pattern ^ b))):
        if not _has_gap(bottom):
            yield bottom, pattern ^ bottom


def _fill_layers(pattern: int) -> int:
    return ((pattern | pattern >> 1 | pattern >> 2 | pattern >> 3) & _COLUMN) * 0b1111


def _layers(pattern: int) -> int:
    return _fill_layers(pattern).bit_count() // WIDTH


def _has_gap(pattern: int) -> bool:
    filled = _fill_layers(pattern)
    return bool(filled & filled + 1)


def _lowered(pattern: int) -> int:
    while not pattern & 0b1111:
        pattern >>= WIDTH
    return pattern
