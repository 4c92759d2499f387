"""Shortens a recipe by getting one of its shapes, in one step, from others that it has anyway."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import fsum

from shapex_solver.bench import Inputs, Outputs, Step
from shapex_solver.general.pairs import stackable, swappable
from shapex_solver.recipe import Recipe, Wire, nodes_of, price_of, wire_up
from shapex_solver.task import Task


def polish(task: Task, recipe: Recipe) -> None:
    """Offer the task each gain. There is none where items are used up: a second use is not free."""
    if task.cost.uses_up:
        return
    best = _result(task, recipe)
    while best and (best := next(_gains(task, best), None)):
        task.offer(best)


def _gains(task: Task, result: Wire) -> Iterator[Wire]:
    steps = [node.step for node in nodes_of(result)]
    price = price_of(result, task.cost)
    wires = wire_up(steps, task.ground)
    needed = {result.code, *(code for step in steps for code in step.inputs)}
    task.budget.spend(len(wires) * len(needed) // 2)

    @cache
    def steps_for(wire: Wire, given: Outputs = ()) -> Recipe:
        task.budget.charge(len(steps))
        return frozenset([node.step for node in nodes_of(wire, given)])

    for other in _others(task, list(wires), sorted(needed - task.ground.keys())):
        if not needed.isdisjoint(other.outputs):
            task.budget.charge(len(steps) // 2)
            before = (steps_for(wires[code]) for code in other.inputs)
            recipe = steps_for(result, other.outputs).union([other], *before)
            # Few pass this test, which is much quicker than wiring the recipe up.
            if fsum([task.cost.price(step.machine) for step in recipe]) < price:
                changed = _result(task, recipe)
                if changed and price_of(changed, task.cost) < price:
                    yield changed


def _others(task: Task, shapes: list[str], goals: list[str]) -> Iterator[Step]:
    """Steps on these shapes, among which are all that make one of the goals."""
    for arity, actions in task.workshop.actions.items():
        for action in actions:
            name = action.operation.name if action.operation.name in task.toolset.known else None
            inputs: Iterable[Inputs] = product(shapes, repeat=arity)
            if name == "stack":
                inputs = dict.fromkeys(stackable(shapes, goals, task.rules.max_layers))
            elif name == "swap":
                inputs = dict.fromkeys(swappable(shapes, goals, task.rules.width))
            yield from (task.workshop.step(action, each) for each in inputs)


def _result(task: Task, recipe: Recipe) -> Wire | None:
    task.budget.spend(8 * len(recipe))
    wires = wire_up(recipe, task.ground)
    results = [wires[goal] for goal in task.goals if goal in wires]
    return min(results, key=lambda result: price_of(result, task.cost), default=None)
