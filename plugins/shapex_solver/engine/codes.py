"""Taking codes apart. The searches handle shapes as their codes, which hash and compare fastest."""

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


def columns(rows: Rows, positions: Sequence[int]) -> str:
    return code_of(
        [cell if at in positions else EMPTY for at, cell in enumerate(row)] for row in rows
    )


def turn(code: str, turns: int) -> str:
    """Turn clockwise by less than a full circle, or back if `turns` is negative."""
    return ":".join([layer[-2 * turns :] + layer[: -2 * turns] for layer in code.split(":")])
