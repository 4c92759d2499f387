"""Decides which patterns the machines of shapez 2 can make.

A stable pattern without crystal is stacked layer by layer. A crystal breaks when it is stacked, so
a pattern with one is a *remainder*, and *slabs* that were stacked on that. A slab is a pin, or an
arc of ordinary parts in one layer. The remainder is two *good* halves, which a swapper joins, or a
claw (`claws.py`). A half is good if it is stable alone and its columns can be made (`columns.py`).

In this pattern, no half can hold the top of the first column. But once the arc in the third layer
is lifted off, two good halves remain:

>>> decider = Decider(PatternPhysics(4, 4), Budget(None, None, None))
>>> decider.proof(("--S", "P-S", "cPS", "PS"))
Proof(slab=(0, 1, 2), parent=None)

With four columns and three to five layers, this accepts just as many patterns as can be made.
Elsewhere it is only sufficient, though in hex the columns are still all that can be made.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from shapex_core import Rules, Shape
from shapex_shapez2 import SHAPEZ2
from shapex_solver.engine.budget import Budget
from shapex_solver.engine.codes import kinds_of
from shapex_solver.games.shapez2.claws import Claws
from shapex_solver.games.shapez2.columns import column_table
from shapex_solver.games.shapez2.pattern_physics import MAX_LAYERS, PatternPhysics
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, Ring, height, trimmed
from shapex_solver.query import Query

# Four columns never have this many.
_MOST_REMAINDERS = 3_000
_WORK_OF_A_SLAB = 8
_PHYSICAL_TRAITS = frozenset({"loose", "fragile"})


class Proof(NamedTuple):
    """The last thing that was done: a slab stacked on these columns, or a claw's parent pushed."""

    slab: tuple[int, ...] = ()
    parent: Ring | None = None


class Decider:
    def __init__(self, physics: PatternPhysics, budget: Budget) -> None:
        self.physics = physics
        self.columns = column_table(physics.width, physics.max_layers)
        self.has_all_columns = physics.width in (4, 6) and 3 <= physics.max_layers <= 5
        """Whether a column that the table lacks is impossible."""
        self.is_exact = self.has_all_columns and physics.width == 4
        """Whether a pattern without a proof is impossible."""
        self._budget = budget
        self.is_good = cache(self._is_good)
        self.is_plain = cache(self._is_plain)
        self.proof = cache(self._proof)
        self._claw_parent = cache(Claws(physics, self.is_good, budget).parent)

    def good_axes(self, ring: Ring) -> list[int]:
        """Each position at which the east starts, if the ring splits there into good halves."""
        half = self.physics.half
        starts = ((axis, ring[axis:] + ring[:axis]) for axis in range(half))
        return [axis for axis, r in starts if self.is_good(r[:half]) and self.is_good(r[half:])]

    def _is_good(self, half: Ring) -> bool:
        physics = self.physics
        if not all(column in self.columns for column in half) or not physics.is_stable(half):
            return False
        # Three columns are built from two beside a scaffold, and a third.
        post = ORDINARY * height(half)
        pairs = (post, *half[:2]), (*half[1:], post)
        return len(half) == 2 or CRYSTAL not in "".join(half) or any(map(physics.is_stable, pairs))

    def _is_plain(self, ring: Ring) -> bool:
        """A quick test that most patterns which can be made will pass, and no others."""
        if not self.physics.is_stable(ring):
            return False
        top = height(ring) - 1
        if CRYSTAL not in "".join(ring) or self.good_axes(ring):
            return True
        has_crystal_top = any(column[top:] == CRYSTAL for column in ring)
        return not has_crystal_top and self.is_plain(trimmed(column[:top] for column in ring))

    def _proof(self, ring: Ring) -> Proof | None:
        """The shortest reduction back to something that can be made. The proof of that is empty."""
        if not self.physics.is_stable(ring) or not all(each in self.columns for each in ring):
            return None
        if CRYSTAL not in "".join(ring):
            return Proof()
        remainders = []
        for remainder, slab in islice(self._remainders(ring), _MOST_REMAINDERS):
            if self.good_axes(remainder):
                return Proof(slab)
            remainders.append((remainder, slab))
        for remainder, slab in remainders:
            if parent := self._claw_parent(remainder):
                return Proof(slab) if slab else Proof(parent=parent)
        return None

    def _remainders(self, ring: Ring) -> Iterator[tuple[Ring, tuple[int, ...]]]:
        """What is stable after slabs are lifted off, breadth first, and the first such slab."""
        seen = {ring}
        pending: list[tuple[Ring, tuple[int, ...]]] = [(ring, ())]
        for remainder, first in pending:
            yield remainder, first
            for slab in _slabs(remainder):
                self._budget.charge(_WORK_OF_A_SLAB)
                if (less := without_slab(remainder, slab)) not in seen:
                    seen.add(less)
                    if self.physics.is_stable(less):
                        pending.append((less, first or slab))


def decider_for(query: Query) -> Decider | None:
    """None if a mod has changed the physics in a way that patterns cannot tell."""
    rules = query.rules
    if rules.max_layers > MAX_LAYERS or not has_usual_parts(rules, *query.sources, query.goals[0]):
        return None
    return Decider(PatternPhysics(rules.width, rules.max_layers), query._budget)


def has_usual_parts(rules: Rules, *shapes: Shape | str) -> bool:
    """The pin and the crystal are the game's, and all other parts of these shapes are ordinary."""
    special = {kind for kind in SHAPEZ2.kinds if kind.letter in (PIN, CRYSTAL)}
    odd = {kind.letter for kind in set(rules.kinds) - special if kind.traits & _PHYSICAL_TRAITS}
    return special <= set(rules.kinds) and odd.isdisjoint(kinds_of(*map(str, shapes)))


def without_slab(ring: Ring, slab: tuple[int, ...]) -> Ring:
    return trimmed(column[:-1] if at in slab else column for at, column in enumerate(ring))


def _slabs(ring: Ring) -> Iterator[tuple[int, ...]]:
    """The pins, and the arcs of ordinary parts, that could have been stacked last."""
    width = len(ring)
    for start, first in enumerate(ring):
        if first.endswith(PIN):
            yield (start,)
        arc: tuple[int, ...] = ()
        rests = len(first) == 1  # An arc must have landed on the floor, or on some cell.
        for at in (*range(start, width), *range(start)):
            if len(ring[at]) != len(first) or not ring[at].endswith(ORDINARY):
                break
            arc += (at,)
            rests = rests or ring[at][-2] != GAP
            if rests:
                yield arc
