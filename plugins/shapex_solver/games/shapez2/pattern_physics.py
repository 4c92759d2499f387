"""What holds, shatters and falls, worked out on patterns.

Deciding a shape asks about thousands of patterns, which the machines themselves would answer too
slowly. So this repeats their physics. Every recipe is still made by the real machines.

A cell is *held* if it is on the floor, on a held cell, beside a held cell (unless either is a pin),
or a crystal under a held crystal. A pattern is *stable* if all its cells are held. Crystals that
touch are *fused*, and shatter together when one is cut, falls or is pushed off the top.

For the work, a pattern becomes two integers with a byte for each column and a bit for each level.
`bonds` has the ordinary parts and the crystals, and `special` has the pins and the crystals. So a
shift by 1 goes up a level, and a shift by 8 goes to the next column.

>>> physics = PatternPhysics(width=4, max_layers=4)
>>> physics.is_stable(("SS", "-S", "", "")), physics.is_stable(("SP", "-S", "", ""))
(True, False)
>>> physics.east(("S", "-S", "SS", ""))  # Without the west, the upper part falls.
('S', 'S')
"""

from functools import cache

from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, Ring

MAX_LAYERS = 6
"""A byte must also hold the layer that is pushed off, and a spare bit between the columns."""
Bits = tuple[int, int]
"""`bonds` and `special`."""


def pack(ring: Ring) -> Bits:
    bonds = special = 0
    for column in reversed(ring):
        some_bonds, some_special = _column_bits(column)
        bonds, special = bonds << 8 | some_bonds, special << 8 | some_special
    return bonds, special


@cache
def _column_bits(column: str) -> Bits:
    return (
        sum(1 << level for level, cell in enumerate(column) if cell in (ORDINARY, CRYSTAL)),
        sum(1 << level for level, cell in enumerate(column) if cell in (PIN, CRYSTAL)),
    )


@cache
def _column(bonds: int, special: int) -> str:
    levels = range((bonds | special).bit_length())
    cells = GAP, ORDINARY, PIN, CRYSTAL
    return "".join(cells[(bonds >> level & 1) + 2 * (special >> level & 1)] for level in levels)


class PatternPhysics:
    def __init__(self, width: int, max_layers: int) -> None:
        self.width = width
        self.half = width // 2
        self.max_layers = max_layers
        self.floor = int.from_bytes(bytes([1] * width), "little")
        """The lowest cell of each column."""
        self._all = (1 << 8 * width) - 1
        self._east = (1 << 8 * self.half) - 1
        self._wrap = 8 * (width - 1)

    def is_stable(self, columns: Ring) -> bool:
        """The columns may be fewer than a ring's, as those of a half are."""
        bonds, special = pack(columns)
        return self._held(bonds, special) == bonds | special

    def unheld(self, ring: Ring) -> list[tuple[int, int]]:
        """The levels and positions of the cells that would fall, from the bottom up."""
        bonds, special = pack(ring)
        loose = (bonds | special) & ~self._held(bonds, special)
        return sorted((bit % 8, bit // 8) for bit in range(8 * self.width) if loose >> bit & 1)

    def east(self, ring: Ring) -> Ring:
        """The columns that a cutter leaves of the east half."""
        bonds, special = pack(ring)
        crystals = bonds & special
        across = crystals & self._east & self._beside(crystals & ~self._east)
        kept = self._east & ~self.fused(across, crystals)
        return self._unpack(self.settle(bonds & kept, special & kept))[: self.half]

    def pushed(self, ring: Ring) -> Ring:
        """What a pin pusher makes: all is lifted, with a pin under each cell that was lowest."""
        bonds, special = pack(ring)
        bonds, special = bonds << 1, special << 1 | (bonds | special) & self.floor
        lost, crystals = self.floor << self.max_layers, bonds & special
        kept = ~(lost | self.fused(crystals & lost, crystals))
        return self._unpack(self.settle(bonds & kept, special & kept))

    def fused(self, start: int, crystals: int) -> int:
        """The crystals that shatter along with those at the start."""
        while (more := start | (start << 1 | start >> 1 | self._beside(start)) & crystals) != start:
            start = more
        return start

    def settle(self, bonds: int, special: int) -> Bits:
        """Drop what is not held, from the bottom up. Crystals that would fall shatter.

        A *slab* falls as one: a pin alone, or ordinary parts that are side by side.
        """
        held = self._held(bonds, special)
        falling = (bonds ^ special) & ~held
        landed = [bonds & held, special & held]  # Parts join the first, and pins the second.
        layer = self.floor
        while falling:
            if not (here := falling & layer):
                layer <<= 1
                continue
            slab = here & -here  # The lowest bit.
            is_pin = not slab & bonds
            while not is_pin and (more := slab | self._beside(slab) & here & bonds) != slab:
                slab = more
            falling ^= slab
            while not slab & self.floor and not slab >> 1 & (landed[0] | landed[1]):
                slab >>= 1
            landed[is_pin] |= slab
        return landed[0], landed[1]

    def _held(self, bonds: int, special: int) -> int:
        filled, crystals = bonds | special, bonds & special
        held, before = filled & self.floor, 0
        while held not in (before, filled):
            before = held
            held |= held << 1 & filled
            held |= self._beside(held & bonds) & bonds | (held & crystals) >> 1 & crystals
        return held

    def _beside(self, cells: int) -> int:
        """The neighbours of these cells in their layers, round the ring."""
        return (cells << 8 | cells >> 8 | cells << self._wrap | cells >> self._wrap) & self._all

    def _unpack(self, bits: Bits) -> Ring:
        return tuple(map(_column, *(each.to_bytes(self.width, "little") for each in bits)))
