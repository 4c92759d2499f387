"""Gets several wants out of one cut, by joining them into one shape."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from math import inf

from shapex_plan.search.columns import Column, assemble
from shapex_plan.search.machines import Use
from shapex_plan.search.wants import Move, Want, Wants

_TURNING = 0.25
"""The halves of a joined shape are less often turned as needed than a lone one."""


class Joiner:
    def __init__(self, wants: Wants) -> None:
        self.most_wants = 0.0
        """Past this many wants, only the joints that are already known are offered."""
        self._wants = wants
        self._moves: dict[tuple[Want, ...], list[Move]] = {}

    def joints(self, want: Want, others: Sequence[Want]) -> Iterator[tuple[Move, tuple[Want, ...]]]:
        """Moves that make a want, each with those of the others that it makes too."""
        alike = [other for other in others if other.halves and other.height == want.height]
        groups: list[tuple[Want, ...]] = [(other,) for other in alike]
        if want.is_column and "quad_cut" in self._wants.machines:
            columns = [other for other in alike if other.is_column]
            groups += [*combinations(columns, 2), *combinations(columns, 3)]
        for group in dict.fromkeys(groups):
            for move in self._joining((want, *group)):
                yield move, group

    def _joining(self, group: tuple[Want, ...]) -> Sequence[Move]:
        if group not in self._moves:
            if self._wants.count > self.most_wants:
                return ()
            moves = self._wants.moves(self._uses(group))
            self._wants.appraise(want for move in moves for want in move.inputs)
            for move in moves:
                move.cost += _TURNING
            self._moves[group] = [move for move in moves if move.price < inf]
        return self._moves[group]

    def _uses(self, group: tuple[Want, ...]) -> Iterator[Use]:
        machines = self._wants.machines
        if len(group) == 2 and "cut" in machines:
            for east, west in product(*(want.halves for want in group)):
                if self._match(east[1], west[0]) or self._match(west[1], east[0]):
                    yield Use("cut", (assemble([*east, *west]),))
        if "quad_cut" in machines and all(want.is_column for want in group):
            first, *rest = [next(filter(any, want.halves[0])) for want in group]
            for ring in _rings(first, rest):
                yield Use("quad_cut", (assemble(ring),))

    def _match(self, one: Column, other: Column) -> bool:
        """Joining pays only where one raw shape could reach across the blade."""
        stand_ins = self._wants.unmaker.stand_ins
        return any(
            a and b and stand_ins.get(a.kind, a.kind) == stand_ins.get(b.kind, b.kind)
            for a, b in zip(one, other, strict=True)
        )


def _rings(first: Column, rest: Sequence[Column]) -> Iterator[Sequence[Column]]:
    """Rings of four with each of these columns, some repeated beside themselves."""
    for order in dict.fromkeys(permutations(rest)):
        ring = [first, *order]
        if len(ring) == 2:
            yield first, first, ring[1], ring[1]
        elif len(ring) == 3:
            yield from ([*ring[: at + 1], *ring[at:]] for at in range(3))
        else:
            yield ring
