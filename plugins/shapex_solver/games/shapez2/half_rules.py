"""The reverse rules for a half: whole shapes that will do for it. The half here is the east.

Most of these reductions have no machine. They choose a west, and the rules for whole shapes go on
from there. A *post* is a column of any ordinary parts, which holds its neighbours up and is later
cut away.

The half `CuRu` gets the west `RuCu`. Then the north and the south of `CuRuRuCu` are each of one
part, and a swapper joins them from two sources. A taller half gets two posts, and is swapped on the
other axis too, from halves that have one column and one post each. `columns.py` tells how to make
those.
"""

from collections.abc import Iterator

from shapex_solver.games.shapez2 import subgoals
from shapex_solver.games.shapez2.reverse_rules import Materials, Reduction, as_half
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, Ring, height, turned
from shapex_solver.games.shapez2.subgoals import Subgoal, cells_of, has_crystal, pattern_of, sort_of


class HalfRules:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        self._decider = materials.decider
        self._physics = materials.physics

    def sure_reductions(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Enough to lead down to the raw shapes, from any good half."""
        half = subgoal[: self._physics.half]
        if height(half) == 1 and not has_crystal(half):
            yield from (Reduction(subgoal, None, (half + west,)) for west in self._continued(half))
            return
        post, others = ORDINARY * height(half), len(half) - 1
        yield Reduction(subgoal, None, (half + (post,) * len(half),))
        # One column beside posts is what is left after swapping halves on the other axis.
        if half[:-1] == (post,) * others:
            yield from self._column(half[-1], post)
        elif half[1:] == (post,) * others:
            yield from map(Reduction.mirrored, self._column(half[0], post))

    def shortcuts(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Shapes that are often cheaper than one with a scaffold."""
        half = subgoal[: self._physics.half]
        for shape in dict.fromkeys(self._widenings(half)):
            pattern = pattern_of(shape)
            if self._decider.is_plain(pattern) and self._physics.east(pattern) == pattern_of(half):
                yield Reduction(subgoal, None, (shape,))

    def _continued(self, half: Ring) -> Iterator[Ring]:
        """Wests that leave fewer changes of part in each half along another axis."""
        size = len(half)
        for count in range(1, size):
            yield (half[-1],) * count + (half[0],) * (size - count)
        # An arc of a source is cut from one that is longer by a part.
        for source in self._materials.mixed_sources():
            if any(half == source[:count] + ("",) * (size - count) for count in range(1, size)):
                yield ("",) * (size - 1) + source[-1:]

    def _column(self, column: str, post: str) -> Iterator[Reduction]:
        """Make a column as the table says, which may spoil the scaffold. Then renew that."""
        physics = self._physics
        if origin := self._decider.columns.get(subgoals.column_pattern(column)):
            first, *scaffold = origin.parent
            parent = subgoals.colored_like(first, column, lift=origin.is_push), *scaffold
            result = (column, *origin.result(physics)[1:])
            spoilt = result[: physics.half]
            if origin.is_push:
                yield Reduction(result, "pin_push", (parent,))
            yield Reduction(as_half(spoilt), None, (result if origin.is_push else parent,))
            renewed = turned(spoilt + (post,) * physics.half, physics.half - 1)
            yield Reduction(as_half(renewed[: physics.half]), None, (renewed,))

    def _widenings(self, half: Ring) -> Iterator[Subgoal]:
        """The half with a west that is empty, a copy or a mirror image, or of its own parts."""
        yield half + ("",) * len(half)
        solid = tuple(map(_without_crystal, half))
        for west in half, solid:
            yield half + west
            yield half + west[::-1]
        layers = ([column[level : level + 1] for column in half] for level in range(height(half)))
        own = "".join([*cells_of(layer, ORDINARY), ORDINARY][0] for layer in layers)
        yield half + (own,) * len(half)
        if has_crystal(half):  # The blade may shatter crystal that the generator put in the gaps.
            # Opposite stands a mirror image, with scaffold facing the crystals that must stay.
            both = half + solid[::-1]
            yield tuple(column.ljust(height(half), GAP).replace(GAP, CRYSTAL) for column in both)


def _without_crystal(column: str) -> str:
    return "".join(ORDINARY if sort_of(cell) == CRYSTAL else cell for cell in column)
