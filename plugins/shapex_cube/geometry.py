"""Where the 54 stickers are in space, and where a turn takes them.

x points right, y up, and z to the front.
"""

from functools import cache

Vector = tuple[int, int, int]

# Each face's outward direction, and the direction that is up when the cube is unfolded.
_FRAMES: dict[str, tuple[Vector, Vector]] = {
    "U": ((0, 1, 0), (0, 0, -1)),
    "D": ((0, -1, 0), (0, 0, 1)),
    "F": ((0, 0, 1), (0, 1, 0)),
    "B": ((0, 0, -1), (0, 1, 0)),
    "L": ((-1, 0, 0), (0, 1, 0)),
    "R": ((1, 0, 0), (0, 1, 0)),
}
FACES = tuple(_FRAMES)


def _dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _add(a: Vector, times: int, b: Vector) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def _clockwise(vector: Vector, axis: Vector) -> Vector:
    return _add(_cross(vector, axis), _dot(vector, axis), axis)


# A sticker is its piece's position and the way that it faces; each face is in reading order.
_STICKERS = [
    (_add(_add(outward, -row, up), column, _cross(up, outward)), outward)
    for outward, up in _FRAMES.values()
    for row in (-1, 0, 1)
    for column in (-1, 0, 1)
]
_INDEX = {sticker: index for index, sticker in enumerate(_STICKERS)}


def quarter_turn(face: str, depths: range = range(1)) -> list[int]:
    """The place to which a clockwise turn takes each sticker. The face itself is at depth 0."""
    axis, _ = _FRAMES[face]
    return [
        _INDEX[_clockwise(piece, axis), _clockwise(outward, axis)]
        if 1 - _dot(piece, axis) in depths
        else index
        for index, (piece, outward) in enumerate(_STICKERS)
    ]


@cache
def pieces() -> list[list[int]]:
    """The stickers of each of the 26 pieces; those of every corner go round it the same way."""
    by_position: dict[Vector, list[int]] = {}
    for index, (piece, _) in enumerate(_STICKERS):
        by_position.setdefault(piece, []).append(index)
    for position, stickers in by_position.items():
        facings = [_STICKERS[index][1] for index in stickers]
        if len(stickers) == 3 and _dot(_cross(facings[0], facings[1]), position) < 0:
            stickers.reverse()
    return list(by_position.values())
