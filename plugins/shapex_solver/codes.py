"""Taking codes apart. The searches handle shapes as their codes, which hash and compare fastest."""

from collections.abc import Iterable, Sequence

EMPTY = "--"
Rows = list[list[str]]


def rows_of(code: str) -> Rows:
    return [[layer[at : at + 2] for at in range(0, len(layer), 2)] for layer in code.split(":")]


def code_of(rows: Iterable[Sequence[str]]) -> str:
    """Join rows, leaving out the empty ones. With no part at all, the code is empty."""
    return ":".join(layer for row in rows if (layer := "".join(row)).strip("-"))


def parts_of(code: str) -> list[str]:
    """The parts, from the bottom up, with their repeats."""
    return [cell for row in rows_of(code) for cell in row if cell != EMPTY]


def columns(rows: Rows, positions: Sequence[int]) -> str:
    return code_of(
        [cell if at in positions else EMPTY for at, cell in enumerate(row)] for row in rows
    )


def turn(code: str, turns: int) -> str:
    """Turn clockwise by less than a full circle, or back if `turns` is negative."""
    return ":".join(layer[-2 * turns :] + layer[: -2 * turns] for layer in code.split(":"))
