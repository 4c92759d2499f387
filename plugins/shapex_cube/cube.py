"""The immutable cube."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from shapex_core import InputError
from shapex_cube.geometry import FACES, pieces
from shapex_cube.moves import destinations

_SOLVED = "".join(color * 9 for color in "wyrogb")


def _piece_colors(stickers: str) -> set[str]:
    """Each piece's colours, spelt alike however it is twisted."""
    rings = ("".join(stickers[index] for index in piece) for piece in pieces())
    return {min(ring[at:] + ring[:at] for at in range(len(ring))) for ring in rings}


@attrs.frozen(repr=False)
class Cube:
    """A 3x3x3 cube. `Cube()` is solved: white up, red front, green left."""

    _stickers: str = attrs.field(default=_SOLVED, alias="_stickers", kw_only=True)

    @staticmethod
    def parse(text: str) -> Cube:
        """Read `solved`, or what `str()` writes: the faces U D F B L R, joined by colons."""
        if text == "solved":
            return Cube()
        if not re.fullmatch("[wyrogb]{9}(:[wyrogb]{9}){5}", text):
            raise InputError(
                f"{text!r:.70} is not a cube "
                "(write 'solved', or six faces of nine of the letters w y r o g b, joined by ':')"
            )
        stickers = text.replace(":", "")
        if stickers[4::9] != _SOLVED[4::9] or _piece_colors(stickers) != _piece_colors(_SOLVED):
            raise InputError(f"{text!r} does not have the centres and pieces of a real cube")
        return Cube(_stickers=stickers)

    def turn(self, moves: str | Iterable[str]) -> Cube:
        """Make moves such as `"R U R' U2"` or `["L+", "F-"]`."""
        return self._rearranged(destinations(moves.split() if isinstance(moves, str) else moves))

    def _rearranged(self, places: bytes) -> Cube:
        # maketrans sets table[place] = sticker, which is just the scatter that is needed.
        return Cube(_stickers=bytes.maketrans(places, self._stickers.encode())[:54].decode())

    def face(self, name: str) -> tuple[str, str, str]:
        """The rows of a face, as they lie when the cube is unfolded around its front."""
        if name not in FACES:
            raise InputError(f"{name!r} is not a face (use one of {' '.join(FACES)})")
        letters = self._stickers[9 * FACES.index(name) :]
        return letters[0:3], letters[3:6], letters[6:9]

    def __str__(self) -> str:
        return ":".join("".join(self.face(name)) for name in FACES)

    def __repr__(self) -> str:
        return f"Cube.parse({str(self)!r})"
