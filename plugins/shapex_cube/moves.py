"""The spellings of a move, and each one's effect as a table for `bytes.translate`."""

import re
from collections.abc import Iterable
from functools import cache, reduce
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


@cache  # Every command imports this module, and few turn a cube.
def _tables() -> dict[str, bytes]:
    quarters = {face: bytes(quarter_turn(face)) + _UNMOVED[54:] for face in FACES}
    return {
        face + suffix: reduce(bytes.translate, [quarter] * count)
        for face, quarter in quarters.items()
        for suffix, count in _QUARTERS.items()
    }


PROBLEM_MOVES = frozenset(face + sign for face in FACES for sign in "+-")


def destinations(moves: Iterable[str]) -> bytes:
    """The place in which each sticker ends up after these moves."""
    try:
        return _chained(map(_tables().__getitem__, moves))
    except KeyError as error:
        raise _not_a_move(error.args[0]) from None


class Triples(dict[str, bytes]):
    """Takes a tidy line of the problem's moves three at a time; there are only 1,728 triples."""

    def destinations(self, line: str) -> bytes | None:
        """None unless the line is moves such as `U+`, with one space between each two."""
        line += " "
        try:
            return _chained([self[line[at : at + 9]] for at in range(0, len(line), 9)])
        except KeyError:
            return None

    def __missing__(self, text: str) -> bytes:
        *moves, rest = text.split(" ")
        if rest or not PROBLEM_MOVES.issuperset(moves):
            raise KeyError(text)
        self[text] = destinations(moves) + _UNMOVED[54:]
        return self[text]


def _chained(tables: Iterable[bytes]) -> bytes:
    return reduce(bytes.translate, tables, _UNMOVED[:54])


def parse_move(word: str) -> Move:
    if word not in _tables():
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
