"""The spellings of a move, and each one's effect as a table for `bytes.translate`."""

import re
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NewType

from shapex_core import InputError
from shapex_cube.geometry import FACES, quarter_turn

Move = NewType("Move", str)

_QUARTERS = {"+": 1, "-": 3, "": 1, "'": 3, "2": 2, "2'": 2}
_UNMOVED = bytes(range(256))
_UNSUPPORTED = {
    "a wide turn": "[udfblr]|[0-9]*[UDFBLR]w",
    "a slice turn": "[MESmes]|[0-9]+[UDFBLR]",
    "a turn of the whole cube": "[xyzXYZ]",
}


def _tables(face: str) -> dict[str, bytes]:
    quarter = bytes(quarter_turn(face)) + _UNMOVED[54:]
    return {
        face + suffix: reduce(bytes.translate, [quarter] * count)
        for suffix, count in _QUARTERS.items()
    }


_TABLES = {move: table for face in FACES for move, table in _tables(face).items()}
PROBLEM_MOVES = {move: table for move, table in _TABLES.items() if move.endswith(("+", "-"))}


def destinations(moves: Iterable[str], tables: Mapping[str, bytes] = _TABLES) -> bytes:
    """The place in which each sticker ends up after these moves."""
    try:
        return reduce(bytes.translate, map(tables.__getitem__, moves), _UNMOVED[:54])
    except KeyError as error:
        raise _not_a_move(error.args[0]) from None


def parse_move(word: str) -> Move:
    if word not in _TABLES:
        raise _not_a_move(word)
    return Move(word)


def fold_case(word: str) -> str:
    """`r+` can only be `R+`, but a bare `r` is a wide turn to cubers."""
    return word.upper() if word.upper() in PROBLEM_MOVES else word


def _not_a_move(word: object) -> InputError:
    spelling = "write a face (U D F B L R) alone or with one of + - ' 2, and spaces between moves"
    for kind, pattern in _UNSUPPORTED.items():
        if re.fullmatch(f"({pattern})[-+'2]*", str(word)):
            return InputError(f"{word!r:.40} is {kind}, but only faces turn here ({spelling})")
    return InputError(f"{word!r:.40} is not a move ({spelling})")
