"""Taking codes apart. The searches handle shapes as their codes, which hash and compare fastest.

A *row* is a layer as a list of its cells, clockwise from the north-east. A *part* is a cell that is
not empty: a letter for its kind, and one for its colour.

>>> rows = rows_of("CuRr----:--Sg----")
>>> rows
[['Cu', 'Rr', '--', '--'], ['--', 'Sg', '--', '--']]
>>> only(rows, [0]), turn("CuRr----", 1)
('Cu------', '--CuRr--')
"""

import re
from collections.abc import Iterable, Sequence

EMPTY = "--"
Rows = list[list[str]]
_CELL, _PART = re.compile(".."), re.compile("[^-:].")


def rows_of(code: str) -> Rows:
    return list(map(_CELL.findall, code.split(":")))


def code_of(rows: Iterable[Sequence[str]]) -> str:
    """Join rows, leaving out the empty ones. With no part at all, the code is empty."""
    return ":".join([layer for layer in map("".join, rows) if layer.strip("-")])


def parts_of(code: str) -> list[str]:
    """The parts, from the bottom up, with their repeats."""
    return _PART.findall(code)


def kinds_of(*codes: str) -> set[str]:
    return {part[0] for code in codes for part in parts_of(code)}


def columns_of(code: str) -> list[tuple[str, ...]]:
    """The cells at each position, from the bottom up."""
    return list(zip(*rows_of(code), strict=True))


def only(rows: Rows, positions: Sequence[int]) -> str:
    """The code of the parts at these positions."""
    return code_of(
        [cell if at in positions else EMPTY for at, cell in enumerate(row)] for row in rows
    )


def turn(code: str, turns: int) -> str:
    """Turn clockwise by less than a full circle, or back if `turns` is negative."""
    return ":".join([layer[-2 * turns :] + layer[: -2 * turns] for layer in code.split(":")])
