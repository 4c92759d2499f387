"""Subgoals: shapes in which some cells, or a whole side, may be anything.

A subgoal is a ring like a pattern, with one character for each cell. A pattern's own `S` and `c`
mean any ordinary part and any crystal; other characters stand for one part each. A half is a
subgoal whose other side is open: any shape will do that gives this half when it is cut.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from shapex_core import Quadrant, Shape
from shapex_solver.games.shapez2.pattern_physics import CRYSTAL, GAP, ORDINARY, PIN, Ring, trimmed

Subgoal = Ring
OPEN = "*"
_LETTERS = 128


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


def has_crystal(columns: Iterable[str]) -> bool:
    return CRYSTAL in "".join(map(column_pattern, columns))


def cells_of(columns: Iterable[str], sort: str) -> list[str]:
    """The different cells of one sort that stand for a part each."""
    return [c for c in dict.fromkeys("".join(columns)) if c != sort and sort_of(c) == sort]


def as_half(columns: Ring) -> Subgoal:
    return columns + (OPEN,) * len(columns)


def below(subgoal: Subgoal, level: int) -> Subgoal:
    return trimmed([column[:level] for column in subgoal])


def above(subgoal: Subgoal, level: int) -> Subgoal:
    return tuple([column[level:] for column in subgoal])


def changed(subgoal: Subgoal, change: Callable[[str], str]) -> Subgoal:
    return trimmed(["".join(map(change, column)) for column in subgoal])


def colored_like(parent: str, child: str, lift: int) -> str:
    """Colour a pattern's column so that it gives the child: crystals stay, and parts keep order."""
    parts = (cell for cell in child if sort_of(cell) == ORDINARY)

    def colored(level: int, cell: str) -> str:
        if cell == ORDINARY:
            return next(parts, cell)
        later = child[level + lift : level + lift + 1]
        return later if cell == CRYSTAL == column_pattern(later) else cell

    return "".join(colored(level, cell) for level, cell in enumerate(parent))


def fits(subgoal: Subgoal, shape: Subgoal) -> bool:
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
