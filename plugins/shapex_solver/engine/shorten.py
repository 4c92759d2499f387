"""Shortens a recipe by getting one of its shapes, in one step, from others that it has anyway.

Say a recipe has `CrCr----`, and makes `----CrCr` too, by cutting a source and painting the half.
One `rotate 2` of `CrCr----` gives the same. That step is a *gain* if the recipe is cheaper with it,
once the steps that it makes needless are gone. Gains are taken one by one, until there is none.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from math import fsum

from shapex_solver.engine.actions import Action
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.recipe import Recipe, Wire, nodes_of, price_of, wire_up
from shapex_solver.engine.runner import Inputs, Outputs

LikelyInputs = Callable[[Action, Sequence[str], Sequence[str]], Iterable[Inputs]]
"""As `Strategy.likely_inputs`."""
_WORK_OF_REWIRING_A_STEP = 8


def shorten(attempt: Attempt, recipe: Recipe, likely_inputs: LikelyInputs) -> None:
    """Offer each gain. There is none where items are used up, for a second use is not free."""
    best = None if attempt.cost.uses_up else _wired(attempt, recipe)
    while best and (best := next(_gains(attempt, best, likely_inputs), None)):
        attempt.offer(best)


def _gains(attempt: Attempt, result: Wire, likely_inputs: LikelyInputs) -> Iterator[Wire]:
    """Cheaper recipes, each with one new step. The work is about one for each item looked at."""
    runner, cost, price = attempt.runner, attempt.cost, price_of(result, attempt.cost)
    steps = [node.step for node in nodes_of(result)]
    wires = wire_up(steps, attempt.ground)
    needed = {result.code, *(code for step in steps for code in step.inputs)}
    attempt.budget.spend(len(wires) * len(needed) // 2)

    @cache
    def steps_for(wire: Wire, given: Outputs = ()) -> Recipe:
        attempt.budget.charge(len(steps))
        return frozenset([node.step for node in nodes_of(wire, given)])

    at_hand, to_make = list(wires), sorted(needed - attempt.ground.keys())
    for action in chain.from_iterable(runner.actions.values()):
        for inputs in likely_inputs(action, at_hand, to_make):
            if needed.isdisjoint((new := runner.step(action, inputs)).outputs):
                continue
            attempt.budget.charge(len(steps) // 2)
            before = (steps_for(wires[code]) for code in inputs)
            recipe = steps_for(result, new.outputs).union([new], *before)
            # Few pass this test, which is much quicker than wiring the recipe up.
            if fsum([cost.price(step.action.machine) for step in recipe]) < price:
                changed = _wired(attempt, recipe)
                if changed and price_of(changed, cost) < price:
                    yield changed


def _wired(attempt: Attempt, recipe: Recipe) -> Wire | None:
    """The cheapest goal that the steps reach. None if a step needs what only it can make."""
    attempt.budget.spend(_WORK_OF_REWIRING_A_STEP * len(recipe))
    wires = wire_up(recipe, attempt.ground)
    results = [wires[goal] for goal in attempt.goals if goal in wires]
    return min(results, key=lambda result: price_of(result, attempt.cost), default=None)
