"""Finds a shape that the Vortex takes for a goal, for when the goal itself cannot be made.

Below the top part of a column, the Vortex takes a pin for a gap and a gap for a pin. Nothing holds
the upper part of `RuCw--Cw:----Ru--`, but a pin does in `RuCwP-Cw:----Ru--`.
"""

from itertools import chain, combinations, islice

from shapex_core import Shape
from shapex_solver.engine.codes import EMPTY, code_of, rows_of
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.subgoals import pattern_of, subgoal_of

_PIN = "P-"
_MOST_TRIES = 300


def stand_in(goal: Shape, decider: Decider) -> Shape | None:
    """One whose pattern can be made, best with few changes."""
    rows = rows_of(str(goal))
    free = [
        (level, at)
        for level, row in enumerate(rows)
        for at, cell in enumerate(row)
        if cell in (EMPTY, _PIN) and any(up[at] not in (EMPTY, _PIN) for up in rows[level:])
    ]
    fewest_first = chain.from_iterable(combinations(free, n + 1) for n in range(len(free)))
    gaps = [(level, at) for level, at in free if rows[level][at] == EMPTY]
    for changes in *islice(fewest_first, _MOST_TRIES), gaps:
        changed = [row.copy() for row in rows]
        for level, at in changes:
            changed[level][at] = _PIN if rows[level][at] == EMPTY else EMPTY
        shape = Shape.parse(code_of(changed))
        is_other = shape != goal and shape.height == goal.height  # A layer of pins may be gone.
        if is_other and decider.is_plain(pattern_of(subgoal_of(shape))):
            return shape
    return None
