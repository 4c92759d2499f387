"""Shapes with new kinds, which a custom machine makes from the sources in one step."""

from itertools import product

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Step
from shapex_solver.engine.codes import parts_of
from shapex_solver.engine.recipe import Wire, WiredStep

_SEEDS_OF_A_KIND = 4


def sow(attempt: Attempt) -> None:
    """Add to the ground a few shapes for each kind that the target has and the sources lack.

    The searches work down to the ground, so they then treat such a kind like any other.
    """
    wanted = set(parts_of(attempt.target))
    lacking = {part[0] for part in wanted} - _kinds(*attempt.ground)
    if not lacking:
        return

    def flaws(seed: Wire) -> tuple[int, int, bool]:
        parts = set(parts_of(seed.code))
        is_awkward = any(part not in wanted and part[1] in attempt.toolset.paints for part in parts)
        return seed.code.count(":") + seed.code.count("--"), len(parts), is_awkward

    made: dict[str, Wire] = {}
    for step in _custom_steps(attempt):
        for wire in WiredStep(step, tuple(map(Wire, step.inputs))).outputs:
            made.setdefault(wire.code, wire)
    ranked = sorted(made.values(), key=flaws)
    for kind in sorted(lacking):
        seeds = [seed for seed in ranked if kind in _kinds(seed.code)]
        attempt.ground |= {seed.code: seed for seed in seeds[:_SEEDS_OF_A_KIND]}


def _custom_steps(attempt: Attempt) -> list[Step]:
    return [
        attempt.runner.step(action, inputs)
        for arity, actions in attempt.runner.actions.items()
        for action in actions
        if action.operation.name not in attempt.toolset.known
        for inputs in product(attempt.ground, repeat=arity)
    ]


def _kinds(*codes: str) -> set[str]:
    return {part[0] for code in codes for part in parts_of(code)}
