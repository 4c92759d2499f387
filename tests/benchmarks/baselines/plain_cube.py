"""The cubing problem solved with one list of 54 stickers: a speed baseline and an oracle."""

import sys
from itertools import product

Vector = tuple[int, ...]
# x points right, y up, z to the front.
FACES = {
    "U": ((0, 1, 0), "w"),
    "D": ((0, -1, 0), "y"),
    "F": ((0, 0, 1), "r"),
    "B": ((0, 0, -1), "o"),
    "L": ((-1, 0, 0), "g"),
    "R": ((1, 0, 0), "b"),
}


def dot(a: Vector, b: Vector) -> int:
    return sum(x * y for x, y in zip(a, b))


def clockwise(v: Vector, axis: Vector) -> Vector:
    cross = [
        v[(i + 1) % 3] * axis[(i + 2) % 3] - v[(i + 2) % 3] * axis[(i + 1) % 3] for i in range(3)
    ]
    return tuple(c + a * dot(v, axis) for c, a in zip(cross, axis))


STICKERS = [
    (cubie, normal)
    for normal, _ in FACES.values()
    for cubie in product((-1, 0, 1), repeat=3)
    if dot(cubie, normal) == 1
]
INDEX = {sticker: i for i, sticker in enumerate(STICKERS)}
SOLVED = [color for _, color in FACES.values() for _ in range(9)]
MOVES: dict[str, list[tuple[int, int]]] = {}
for face, (axis, _) in FACES.items():
    MOVES[face + "+"] = [
        (INDEX[cubie, normal], INDEX[clockwise(cubie, axis), clockwise(normal, axis)])
        for cubie, normal in STICKERS
        if dot(cubie, axis) == 1
    ]
    MOVES[face + "-"] = [(to, start) for start, to in MOVES[face + "+"]]


def judge(text: str) -> str:
    tokens = iter(text.split())
    rows = []
    for _ in range(int(next(tokens))):
        cube = SOLVED[:]
        for _ in range(int(next(tokens))):
            before = cube[:]
            for start, to in MOVES[next(tokens)]:
                cube[to] = before[start]
        for z in (-1, 0, 1):
            rows.append("".join(cube[INDEX[(x, 1, z), (0, 1, 0)]] for x in (-1, 0, 1)))
    return "\n".join(rows)


if __name__ == "__main__":
    print(judge(sys.stdin.read()))
