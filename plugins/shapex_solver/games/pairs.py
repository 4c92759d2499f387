"""Picks out the few pairs of shapes from which a game's stacker or swapper might make a goal.

Trying every pair would take most of the time of `shorten`. Those machines let parts fall and break
crystals, but they move no part to another column or past another part. So it is enough to compare
each column's *solids*, which are its parts other than crystal: the goal's must be those of the
bottom, followed by those of the top.

>>> shapes = ["CuCuCuCu", "RuRuRuRu", "SuSu----"]
>>> list(stackable(shapes, ["CuCuCuCu:SuSu----"], max_layers=4))
[('CuCuCuCu', 'SuSu----')]
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from shapex_solver.engine.actions import Action
from shapex_solver.engine.codes import columns_of
from shapex_solver.engine.runner import Inputs
from shapex_solver.engine.strategy import Strategy

_Solids = tuple[str, ...]
_NOT_SOLID = "-c"


class PairingStrategy(Strategy):
    """The general strategy, with the one shortcut that holds for both games under any rules."""

    def likely_inputs(
        self, action: Action, shapes: Sequence[str], goals: Sequence[str]
    ) -> Iterable[Inputs]:
        rules, is_known = self.attempt.rules, action.machine in self.attempt.toolset.known
        if is_known and action.machine == "stack":
            return dict.fromkeys(stackable(shapes, goals, rules.max_layers))
        if is_known and action.machine == "swap":
            return dict.fromkeys(swappable(shapes, goals, rules.width))
        return super().likely_inputs(action, shapes, goals)


def stackable(shapes: Sequence[str], goals: Sequence[str], max_layers: int) -> Iterator[Inputs]:
    """Under a goal of full height, the top may have had more parts, which were pushed off."""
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
    return tuple("".join(c for c in cells if c[0] not in _NOT_SOLID) for cells in columns_of(code))
