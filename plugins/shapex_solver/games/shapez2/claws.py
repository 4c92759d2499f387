"""Finds the pattern that gives a claw.

A *claw* cannot be swapped together from halves. It comes from a *parent* of full height, which can.
A pin pusher *lifts* the parent by a level, so its top layer is lost, and all crystal that is fused
to that layer shatters. This leaves gaps that nothing else could.

In this parent, the second column holds up the first, so the east is stable alone. The push shatters
that column, and leaves the first hanging on the west. (`rings.py` explains the letters.)

    parent   ("-S",  "cccc", "SS",  "-Sc")
    claw     ("--S", "P",    "PSS", "--Sc")

A column's *body* is what it held in the parent, below the top layer. The search has three stages:

1. `_bodies` lists, for each column of the claw, the bodies that could end up as that column.
2. `_rings` picks one for each column, such that neighbours agree on what breaks and falls.
3. `_topped` adds a top layer, and pushes the parent to see whether the claw comes out.

Only the third stage must be exact. The others skip work, and may pass too much but not too little.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from shapex_solver.engine.budget import Budget
from shapex_solver.games.shapez2.columns import column_table
from shapex_solver.games.shapez2.pattern_physics import PatternPhysics, pack
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, Ring, trimmed, turned

# Six columns have too many rings of bodies to try them all.
_MOST_HEX_RINGS = 20_000
_WORK_OF_A_RING, _WORK_OF_A_PARENT, _WORK_OF_A_HALF = 8, 15, 3


class _Body(NamedTuple):
    """Each integer has a bit for each level of the lifted body."""

    cells: str
    tops: str
    """The cells that may stand on it."""
    bonds: int
    special: int
    """With `bonds`, the lifted body as `pattern_physics.py` packs it."""
    surviving: int
    """The crystals that are still in the claw."""
    leaving: int
    """The crystals that break, and the ordinary parts that fall."""
    falls: tuple[int, ...]
    """How far the ordinary part at each level falls; -1 where there is none."""


class Claws:
    def __init__(
        self, physics: PatternPhysics, is_good: Callable[[Ring], bool], budget: Budget
    ) -> None:
        self._physics = physics
        self._is_good = is_good
        self._budget = budget
        self._hex_rings_left = _MOST_HEX_RINGS

    def parent(self, claw: Ring) -> Ring | None:
        """A pattern of two good halves that a push turns into this one, if there is any."""
        floor = [column[:1] for column in claw]
        if PIN not in floor or CRYSTAL in floor:  # A push adds pins, and no crystal can fall.
            return None
        physics = self._physics
        goal_bonds, goal_special = goal = pack(claw)
        # The highest level that is kept. A crystal there touches the layer that is lost.
        top = physics.floor << physics.max_layers - 1
        for bodies in self._rings([_bodies(column, physics.max_layers) for column in claw]):
            self._hex_rings_left -= 1
            if physics.width > 4 and self._hex_rings_left < 0:
                break
            self._budget.charge(_WORK_OF_A_RING)
            bonds = int.from_bytes([body.bonds for body in bodies], "little")
            special = int.from_bytes([body.special for body in bodies], "little")
            # The crystals that the claw lacks must all hang together with the top layer.
            doomed = bonds & special & ~(goal_bonds & goal_special)
            if broken := physics.fused(doomed & top, doomed):
                matches = physics.settle(bonds & ~broken, special & ~broken) == goal
                if matches and (parent := self._topped(bodies, claw)):
                    return parent
        return None

    def _rings(self, choices: list[list[_Body]], *start: _Body) -> Iterator[tuple[_Body, ...]]:
        """Each ring of bodies that begins with those in `start`, depth first."""
        is_last = len(start) == len(choices) - 1
        self._budget.charge(len(choices[len(start)]))
        for body in choices[len(start)]:
            if not start or _can_adjoin(start[-1], body):
                if not is_last:
                    yield from self._rings(choices, *start, body)
                elif _can_adjoin(body, start[0]):
                    yield (*start, body)

    def _topped(self, bodies: tuple[_Body, ...], claw: Ring) -> Ring | None:
        """Add a top layer that makes two good halves, and check the push itself."""
        half = self._physics.half
        for axis in range(half):
            ring = bodies[axis:] + bodies[:axis]
            for east, west in product(self._halves(ring[:half]), self._halves(ring[half:])):
                self._budget.charge(_WORK_OF_A_PARENT)
                if self._physics.pushed(parent := turned(east + west, axis)) == claw:
                    return parent
        return None

    def _halves(self, bodies: tuple[_Body, ...]) -> list[Ring]:
        """Good halves on these bodies. The top layer is lost, so only its crystals matter."""
        halves: dict[tuple[bool, ...], Ring] = {}
        for tops in product(*(body.tops for body in bodies)):
            self._budget.charge(_WORK_OF_A_HALF)
            half = trimmed(body.cells + top for body, top in zip(bodies, tops, strict=True))
            if self._is_good(half):
                halves.setdefault(tuple(top == CRYSTAL for top in tops), half)
        return list(halves.values())


def _can_adjoin(one: _Body, other: _Body) -> bool:
    """Crystals that touch share their fate, and parts that are side by side fall alike."""
    if one.surviving & other.leaving or one.leaving & other.surviving:
        return False
    return all(a == b or a < 0 or b < 0 for a, b in zip(one.falls, other.falls, strict=True))


@cache
def _bodies(column: str, max_layers: int) -> list[_Body]:
    """Those that could end up as this column."""
    found = (_body(cells, tops, column) for cells, tops in _tops_by_body(max_layers).items())
    return list(filter(None, found))


@cache
def _tops_by_body(max_layers: int) -> dict[str, str]:
    """The columns that can be made, parted into a body and the cells that may be on top."""
    tops: dict[str, str] = defaultdict(str)
    for column in column_table(4, max_layers):  # Hex is not exact anyway, so it uses these too.
        padded = column.ljust(max_layers, GAP)
        tops[padded[:-1]] += padded[-1]
    return tops


def _body(cells: str, tops: str, column: str) -> _Body | None:
    """The body with these cells, or None if a push could not turn it into the claw's column."""
    lifted = (GAP if cells.startswith(GAP) else PIN) + cells
    bonds, special = pack((lifted,))
    bonds_after, special_after = pack((column,))
    crystals, surviving = bonds & special, bonds_after & special_after
    doomed = crystals & ~surviving
    # No crystal appears or moves, and none survives directly above or below one that breaks.
    if surviving & ~crystals or doomed & (surviving << 1 | surviving >> 1):
        return None
    # Parts and pins keep their order, never rise, and fall past no crystal.
    before, after = _solid_levels(lifted), _solid_levels(column)
    if [lifted[level] for level in before] != [column[level] for level in after]:
        return None
    falls = [-1] * len(lifted)
    for start, end in zip(before, after, strict=True):
        if start < end or CRYSTAL in column[end:start]:
            return None
        if lifted[start] == ORDINARY:
            falls[start] = start - end
    falling = sum(1 << level for level, fall in enumerate(falls) if fall > 0)
    # If the highest cell is a crystal that survives, no crystal may stand on it and be lost.
    if surviving >> len(cells):
        tops = tops.replace(CRYSTAL, "")
    return _Body(cells, tops, bonds, special, surviving, doomed | falling, tuple(falls))


def _solid_levels(column: str) -> list[int]:
    return [level for level, cell in enumerate(column) if cell in (ORDINARY, PIN)]
