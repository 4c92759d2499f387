"""Proves a goal impossible by making every shape within reach, where those are few.

The *closure* is the sources, and all that any action gives from shapes that it already has. From
`SuSuCuRu` without a stacker, shapes only lose parts, turn and take paint. The closure is soon
complete, and `ScScScSc` is not in it.
"""

from itertools import product

from shapex_solver.engine.attempt import Attempt

_MOST_WORK = 60_000
"""Most closures are huge, and then this work is lost to the searches."""


def closure_without_goal(attempt: Attempt) -> str | None:
    """The reason why there is no recipe. None if a goal is within reach, or too much else is."""
    runner, budget = attempt.runner, attempt.budget
    if not attempt.knows_all or runner.deduced:  # Then not every setting would be tried.
        return None
    shapes, limit = list(attempt.ground), budget.spent + _MOST_WORK
    seen = set(shapes)
    for count, newest in enumerate(shapes, 1):
        for arity in runner.actions:
            for inputs in (
                each for each in product(shapes[:count], repeat=arity) if newest in each
            ):
                made = (code for step in runner.steps(inputs) for code in step.outputs if code)
                shapes += (fresh := [code for code in dict.fromkeys(made) if code not in seen])
                seen.update(fresh)
                if budget.spent > limit or not seen.isdisjoint(attempt.goals):
                    return None
    return f"it is none of the {len(shapes)} shapes that the machines reach with its colours"
