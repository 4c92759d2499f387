"""Shortens a recipe by getting one of its shapes, in one step, from others that it has anyway."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import fsum

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Inputs, Outputs, Step
from shapex_solver.engine.recipe import Recipe, Wire, price_of, steps_of, wire_up
from shapex_solver.games.pairs import stackable, swappable


def shorten(attempt: Attempt, recipe: Recipe) -> None:
    """Offer each gain. There is none where items are used up: a second use is not free."""
    if attempt.cost.uses_up:
        return
    best = _result(attempt, recipe)
    while best and (best := next(_gains(attempt, best), None)):
        attempt.offer(best)


def _gains(attempt: Attempt, result: Wire) -> Iterator[Wire]:
    steps = [node.step for node in steps_of(result)]
    price = price_of(result, attempt.cost)
    wires = wire_up(steps, attempt.ground)
    needed = {result.code, *(code for step in steps for code in step.inputs)}
    attempt.budget.spend(len(wires) * len(needed) // 2)

    @cache
    def steps_for(wire: Wire, given: Outputs = ()) -> Recipe:
        attempt.budget.charge(len(steps))
        return frozenset([node.step for node in steps_of(wire, given)])

    for other in _others(attempt, list(wires), sorted(needed - attempt.ground.keys())):
        if not needed.isdisjoint(other.outputs):
            attempt.budget.charge(len(steps) // 2)
            before = (steps_for(wires[code]) for code in other.inputs)
            recipe = steps_for(result, other.outputs).union([other], *before)
            # Few pass this test, which is much quicker than wiring the recipe up.
            if fsum([attempt.cost.price(step.machine) for step in recipe]) < price:
                changed = _result(attempt, recipe)
                if changed and price_of(changed, attempt.cost) < price:
                    yield changed


def _others(attempt: Attempt, shapes: list[str], goals: list[str]) -> Iterator[Step]:
    """Steps on these shapes, among which are all that make one of the goals."""
    for arity, actions in attempt.runner.actions.items():
        for action in actions:
            name = action.operation.name if action.operation.name in attempt.toolset.known else None
            inputs: Iterable[Inputs] = product(shapes, repeat=arity)
            if name == "stack":
                inputs = dict.fromkeys(stackable(shapes, goals, attempt.rules.max_layers))
            elif name == "swap":
                inputs = dict.fromkeys(swappable(shapes, goals, attempt.rules.width))
            yield from (attempt.runner.step(action, each) for each in inputs)


def _result(attempt: Attempt, recipe: Recipe) -> Wire | None:
    attempt.budget.spend(8 * len(recipe))
    wires = wire_up(recipe, attempt.ground)
    results = [wires[goal] for goal in attempt.goals if goal in wires]
    return min(results, key=lambda result: price_of(result, attempt.cost), default=None)
