"""Shapes with new kinds, which a custom machine makes from the sources in one step."""

from itertools import product

from shapex_solver.bench import Step
from shapex_solver.codes import parts_of
from shapex_solver.recipe import Node, Wire
from shapex_solver.task import Task

_SEEDS_OF_A_KIND = 4


def sow(task: Task) -> None:
    """Add to the ground a few shapes for each kind that the target has and the sources lack.

    The searches work down to the ground, so they then treat such a kind like any other.
    """
    wanted = set(parts_of(task.target))
    lacking = {part[0] for part in wanted} - _kinds(*task.ground)
    if not lacking:
        return

    def flaws(seed: Wire) -> tuple[int, int, bool]:
        parts = set(parts_of(seed.code))
        is_awkward = any(part not in wanted and part[1] in task.toolset.paints for part in parts)
        return seed.code.count(":") + seed.code.count("--"), len(parts), is_awkward

    made: dict[str, Wire] = {}
    for step in _custom_steps(task):
        for wire in Node(step, tuple(map(Wire, step.inputs))).outputs:
            made.setdefault(wire.code, wire)
    ranked = sorted(made.values(), key=flaws)
    for kind in sorted(lacking):
        seeds = [seed for seed in ranked if kind in _kinds(seed.code)]
        task.ground |= {seed.code: seed for seed in seeds[:_SEEDS_OF_A_KIND]}


def _custom_steps(task: Task) -> list[Step]:
    return [
        task.workshop.step(action, inputs)
        for arity, actions in task.workshop.actions.items()
        for action in actions
        if action.operation.name not in task.toolset.known
        for inputs in product(task.ground, repeat=arity)
    ]


def _kinds(*codes: str) -> set[str]:
    return {part[0] for code in codes for part in parts_of(code)}
