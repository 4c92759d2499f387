"""The solver's recorded cases, for its tests and its benchmark."""

from tests.strategies import PARTS
from tests.support import DATA

_FOLDER = DATA / "solver"
IMPOSSIBLE = {int(line, 16) for line in (_FOLDER / "impossible-patterns.txt").read_text().split()}
SHORTEST = {
    code: int(length)
    for code, length in map(str.split, (_FOLDER / "shortest.tsv").read_text().splitlines()[1:])
}
SHORTEST_SOURCES = ["CuCuCuCu", "RuRuRuRu"]
# Bit 4 * layer + quadrant is a part, and no layer below the top is empty.
PATTERNS = [pattern for pattern in range(1, 1 << 16) if "0" not in f"{pattern:x}"]


def coloured(pattern, rng, parts=PARTS):
    return ":".join(
        "".join(rng.choice(parts) if int(digit, 16) >> at & 1 else "--" for at in range(4))
        for digit in reversed(f"{pattern:x}")
    )
