"""Picks out the few pairs of shapes from which a game's stacker or swapper might make a goal.

Those machines let parts fall and break crystals. But they move no part to another column or past
another part, so it is enough to compare each column's solid parts.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from shapex_solver.engine.bench import Inputs
from shapex_solver.engine.codes import rows_of

_Solids = tuple[str, ...]
_NOT_SOLID = "-c"


def stackable(shapes: Sequence[str], goals: Sequence[str], max_layers: int) -> Iterator[Inputs]:
    alike = _grouped(shapes, slice(None))
    for goal in goals:
        whole, may_overflow = _solids(goal), goal.count(":") + 1 == max_layers
        for bottom in alike:
            if all(map(str.startswith, whole, bottom)):
                rest = tuple(map(str.removeprefix, whole, bottom))
                for top in alike if may_overflow else alike.keys() & {rest}:
                    if all(map(str.startswith, top, rest)):
                        yield from product(alike[bottom], alike[top])


def swappable(shapes: Sequence[str], goals: Sequence[str], width: int) -> Iterator[Inputs]:
    """Only the order whose first output is the goal. The other gives the same two shapes."""
    east, west = slice(width // 2), slice(width // 2, width)
    easts, wests = _grouped(shapes, east), _grouped(shapes, west)
    for whole in map(_solids, goals):
        yield from product(easts.get(whole[east], ()), wests.get(whole[west], ()))


def _grouped(shapes: Sequence[str], side: slice) -> Mapping[_Solids, list[str]]:
    groups = defaultdict(list)
    for shape in shapes:
        groups[_solids(shape)[side]].append(shape)
    return groups


@lru_cache(maxsize=4096)
def _solids(code: str) -> _Solids:
    columns = zip(*rows_of(code), strict=True)
    return tuple("".join(c for c in column if c[0] not in _NOT_SOLID) for column in columns)
