"""Grids that are hard to scan: with thick codes, neighbours, and codes close to the edges.

The statement promises a blank row or bit all round each code, and does not say whether a code
that comes twice in a grid counts twice. Only harder grids lack that border, or repeat a code.
"""

from random import Random

import attrs

from shapex_scan import Barcode

LOWEST, _TALLEST = 5, 100
_MOST_ROWS, _MOST_CHARACTERS = 2000, 500
_CODE_UNITS = 56


@attrs.frozen
class Grid:
    height: int
    width: int
    codes: tuple[Barcode, ...]

    def with_border(self) -> "Grid":
        """A row more above and below, and a character more on each side."""
        moved = (attrs.evolve(code, row=code.row + 1, bit=code.bit + 4) for code in self.codes)
        return Grid(self.height + 2, self.width + 2, tuple(moved))


def end_of(code: Barcode) -> int:
    return code.bit + _CODE_UNITS * code.thickness


class GridMaker:
    """Makes the grids of one input, which share some of their codes."""

    def __init__(self, dice: Random, *, harder: bool) -> None:
        self._dice = dice
        self._harder = harder
        self._border = 0 if harder else 1
        self._used: list[str] = []
        self._in_grid: set[str] = set()

    def small(self) -> Grid:
        dice = self._dice
        width = dice.choice((14, 15, 30, 45, 60, 130, dice.randint(14, _MOST_CHARACTERS)))
        height = dice.choice((LOWEST, 7, 12, 20, 40, 120))
        # The smallest sizes are those of one code, so its border comes on top.
        return self._filled(height + 2 * self._border, width + self._border)

    def largest(self) -> Grid:
        return self._filled(_MOST_ROWS, _MOST_CHARACTERS)

    def _filled(self, height: int, width: int) -> Grid:
        """Lay out bands of codes, with at least one blank row between two bands."""
        dice, border = self._dice, self._border
        if not self._harder:
            # The statement says "up to" these limits in one place, and "below" them in another.
            height, width = min(height, _MOST_ROWS - 1), min(width, _MOST_CHARACTERS - 1)
        self._in_grid.clear()
        codes: list[Barcode] = []
        top = min(border + dice.choice((0, 0, 1, 3)), height - border - LOWEST)
        while (room := height - border - top) >= LOWEST:
            rows = min(room, dice.choice((LOWEST, 6, 9, 14, dice.randint(LOWEST, _TALLEST))))
            if room <= _TALLEST and dice.random() < 0.2:
                rows = room
            elif room > _TALLEST and dice.random() < 0.1:
                rows = _TALLEST
            codes += self._band(top, rows, 4 * width - border)
            top += rows + dice.choice((1, 1, 2, 6))
        return Grid(height, width, tuple(codes))

    def _band(self, top: int, rows: int, bits: int) -> list[Barcode]:
        """Place codes side by side, up to `bits`. Each has rows of its own within the band."""
        dice = self._dice
        codes = []
        bit = min(self._border + dice.choice((0, 0, 1, 2, 3, 9)), bits - _CODE_UNITS)
        while thickest := max(bits - bit, 0) // _CODE_UNITS:
            thickness = dice.choice((1, 1, 2, 3, 4, dice.randint(1, thickest), thickest))
            height = dice.choice((rows, dice.randint(LOWEST, rows)))
            row = top + dice.randint(0, rows - height)
            codes.append(
                Barcode(self._allowed_digits(), row, bit, min(thickness, thickest), height)
            )
            bit = end_of(codes[-1]) + dice.choice((1, 1, 2, 3, dice.randint(4, 60)))
        if dice.random() < 0.4:
            codes[-1] = attrs.evolve(codes[-1], bit=codes[-1].bit + bits - end_of(codes[-1]))
        return codes

    def _allowed_digits(self) -> str:
        digits = self._digits()
        while digits in self._in_grid and not self._harder:
            digits = self._digits()
        self._in_grid.add(digits)
        return digits

    def _digits(self) -> str:
        dice, roll = self._dice, self._dice.random()
        if self._used and roll < 0.2:
            return dice.choice(self._used[-6:])
        if self._used and roll < 0.3:
            # Another code with the same digits, sum and validity, which must count by itself.
            earlier = dice.choice(self._used[-6:])
            digits = earlier[2:] + earlier[:2]
        else:
            choices = "0123456789" if roll < 0.85 else dice.sample("0123456789", 2)
            digits = "".join(dice.choices(choices, k=8))
            if dice.random() < 0.75:
                endings = (digits[:-1] + last for last in "0123456789")
                digits = next(each for each in endings if Barcode(each).valid)
        self._used.append(digits)
        return digits
