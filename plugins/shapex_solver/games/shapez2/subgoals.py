"""Subgoals: shapes in which some cells, or a whole side, may be anything.

A *subgoal* is a ring, like a pattern. A pattern's own `S` and `c` mean any ordinary part and any
crystal, which is all that scaffold needs to be. Other characters stand for one part each. A *half*
is a subgoal whose other side is `OPEN`: any shape will do that gives this half when it is cut.

>>> shape = subgoal_of(Shape.parse("CuRr--P-"))
>>> pattern_of(shape)
('S', 'S', '', 'P')
>>> fits((shape[0], "S", OPEN, OPEN), shape), fits((shape[1], "S", OPEN, OPEN), shape)
(True, False)
"""

from collections.abc import Iterable
from functools import lru_cache

from shapex_core import Quadrant, Shape
from shapex_solver.engine.codes import EMPTY
from shapex_solver.games.patches import ANY_PART, ANYTHING, Need
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, Ring, trimmed

Subgoal = Ring
OPEN = "*"
_NEEDS = {"": EMPTY, OPEN: ANYTHING, ORDINARY: ANY_PART}
_LETTERS = 128
"""A part's character is its kind times this, plus its colour. A sort's is below this."""


def cell_of(kind: str, color: str) -> str:
    return PIN if kind == PIN else chr(ord(kind) * _LETTERS + ord(color))


def part_of(cell: str) -> Quadrant | None:
    """The kind and colour of a cell that has them."""
    kind, color = divmod(ord(cell), _LETTERS)
    return Quadrant(chr(kind), chr(color)) if kind else None


def sort_of(cell: str) -> str:
    """The cell as a pattern has it."""
    kind = ord(cell) // _LETTERS
    return cell if not kind else CRYSTAL if kind == ord(CRYSTAL) else ORDINARY


@lru_cache(maxsize=4096)
def subgoal_of(shape: Shape) -> Subgoal:
    cells = [cell_of(part.kind, part.color) if part else GAP for part in shape.cells]
    return trimmed("".join(cells[at :: shape.width]) for at in range(shape.width))


@lru_cache(maxsize=16384)
def column_pattern(column: str) -> str:
    return "".join(map(sort_of, column))


def pattern_of(subgoal: Subgoal) -> Ring:
    return tuple(map(column_pattern, subgoal))


def need_of(subgoal: Subgoal) -> Need | None:
    """The subgoal as the patch search takes it, if it is one layer of ordinary parts."""
    pattern = pattern_of(subgoal)
    if ORDINARY not in pattern or not set(pattern) <= _NEEDS.keys():
        return None
    parts = (None if cell in _NEEDS else part_of(cell) for cell in subgoal)
    return tuple(p.kind + p.color if p else _NEEDS[c] for p, c in zip(parts, subgoal, strict=True))


def has_crystal(columns: Iterable[str]) -> bool:
    return CRYSTAL in "".join(map(column_pattern, columns))


def cells_of(columns: Iterable[str], sort: str) -> list[str]:
    """The different cells of one sort that stand for a part each."""
    return [c for c in dict.fromkeys("".join(columns)) if c != sort and sort_of(c) == sort]


def colored_like(parent: str, child: str, lift: int) -> str:
    """Colour a pattern's column so that it gives the child, after rising by `lift` levels.

    Crystals never fall, so they take the child's colours by level. Parts may, so those go by order.
    """
    parts = (cell for cell in child if sort_of(cell) == ORDINARY)

    def colored(level: int, cell: str) -> str:
        if cell == ORDINARY:
            return next(parts, cell)
        later = child[level + lift : level + lift + 1]
        return later if cell == CRYSTAL == column_pattern(later) else cell

    return "".join(colored(level, cell) for level, cell in enumerate(parent))


def fits(subgoal: Subgoal, shape: Subgoal) -> bool:
    """Whether a shape will do. For a half, the cut must not shatter any of its crystals."""
    for wanted, column in zip(subgoal, shape, strict=True):
        if wanted not in (OPEN, column) and not _column_fits(wanted, column):
            return False
    if OPEN not in subgoal:
        return True
    half = len(shape) // 2
    return not (_are_fused(shape[-1], shape[0]) or _are_fused(shape[half - 1], shape[half]))


@lru_cache(maxsize=16384)
def _column_fits(wanted: str, column: str) -> bool:
    return len(wanted) == len(column) and all(
        one in (other, sort_of(other)) for one, other in zip(wanted, column, strict=True)
    )


def _are_fused(column: str, neighbour: str) -> bool:
    pairs = zip(column_pattern(column), column_pattern(neighbour), strict=False)
    return (CRYSTAL, CRYSTAL) in pairs
