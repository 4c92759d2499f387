"""The three problems: how to make their inputs, answer them, and make them smaller."""

from typing import Any

from shapex_compare.problems.base import Problem
from shapex_compare.problems.cube import CubeProblem
from shapex_compare.problems.judge import JudgeProblem
from shapex_compare.problems.scan import ScanProblem
from shapex_core import InputError, Registry

__all__ = ["AnyProblem", "find_problem"]

AnyProblem = Problem[Any]


def find_problem(name: str, registry: Registry, *, harder: bool = False) -> AnyProblem:
    """As with `shapex judge`, a plugin that is merely installed changes no case and no answer."""
    if name == ScanProblem.name:
        return ScanProblem(harder=harder)
    if harder:
        raise InputError(f"--harder is for scan: {name} has no inputs beyond its statement")
    asked_for = registry.without(*(each.name for each in registry.plugins if each.discovered))
    return JudgeProblem(asked_for) if name == JudgeProblem.name else CubeProblem()
