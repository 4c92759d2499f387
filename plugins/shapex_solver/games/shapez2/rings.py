"""Shapes as rings of columns, which is how every search of shapez 2 sees them.

A *ring* has a text for each column, clockwise from the north-east. A column is written from the
floor up, a character for each cell, and without trailing gaps. A *pattern* is a ring that forgets
kinds and colours, and has only four *sorts* of cell: gap, ordinary part, pin and crystal. So
`CuP-----:crRg--Sb` has the pattern `("Sc", "PS", "", "-S")`.
"""

from collections.abc import Iterable

GAP, ORDINARY, PIN, CRYSTAL = "-SPc"
Ring = tuple[str, ...]


def height(columns: Iterable[str]) -> int:
    return max(map(len, columns))


def turned(ring: Ring, turns: int) -> Ring:
    turns %= len(ring)
    return ring[-turns:] + ring[:-turns]


def trimmed(columns: Iterable[str]) -> Ring:
    return tuple([column.rstrip(GAP) for column in columns])
