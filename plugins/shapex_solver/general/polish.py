"""Shortens a recipe by getting one of its shapes, in one step, from others that it has anyway."""

from collections.abc import Iterator
from itertools import product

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
    nodes, price = nodes_of(result), price_of(result, task.cost)
    steps = frozenset(node.step for node in nodes)
    needed = {result.code, *(code for step in steps for code in step.inputs)}
    wires = wire_up(steps, task.ground)
    others = [step for inputs in _inputs(task, list(wires)) for step in task.workshop.steps(inputs)]
    task.budget.spend(len(others))
    for other in others:
        for code in other.outputs if other not in steps else ():
            if code in needed and code not in other.inputs and (old := wires[code].node):
                changed = _result(task, steps - {old.step} | {other})
                if changed and price_of(changed, task.cost) < price:
                    yield changed


def _inputs(task: Task, codes: list[str]) -> Iterator[tuple[str, ...]]:
    for arity in task.workshop.actions:
        yield from product(codes, repeat=arity)


def _result(task: Task, recipe: Recipe) -> Wire | None:
    task.budget.spend(8 * len(recipe))
    wires = wire_up(recipe, task.ground)
    results = [wires[goal] for goal in task.goals if goal in wires]
    return min(results, key=lambda result: price_of(result, task.cost), default=None)
