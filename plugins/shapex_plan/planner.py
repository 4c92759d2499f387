"""The planner's front door."""

from fractions import Fraction
from typing import Any

from shapex_core import InputError, Program, Registry, Shape
from shapex_plan.answer import Plan
from shapex_plan.factory import Factory
from shapex_plan.rates import exact
from shapex_solver import solve

__all__ = ["Plan", "plan"]

_BELT_RANGE = 0.001, 1_000_000


def plan(
    target: Shape | str | Program, registry: Registry, *, belts: float = 1, **options: Any
) -> Plan:
    """Find a factory with few buildings that fills `belts` belts with a shape.

    The `options` are those of `solve`. Given a `Program`, this prices it as it is.
    """
    scale = _scale(belts)
    if isinstance(target, Program):
        if options:
            raise InputError(f"a given program is priced as it is (drop {', '.join(options)})")
        factory = Factory.of(target, registry, scale)
        return Plan(factory.goal, "solved", None, factory)
    solution = solve(target, registry, **options)
    if solution.program is None:
        return Plan(solution.target, solution.status, solution.reason, None)
    return Plan(solution.target, "solved", None, Factory.of(solution.program, registry, scale))


def _scale(belts: float) -> Fraction:
    fewest, most = _BELT_RANGE
    if isinstance(belts, bool) or not isinstance(belts, int | float) or not fewest <= belts <= most:
        raise InputError(f"belts must be a number from {fewest} to {most:,}, not {belts!r:.40}")
    return exact(belts)
