"""From a shape to a program that makes it: the `solve` command, and the same as a function."""

from shapex_core import Command, hookimpl
from shapex_solver.command import SolveCommand
from shapex_solver.solution import Solution
from shapex_solver.solver import solve

__all__ = ["Solution", "solve"]


@hookimpl
def register_commands() -> list[Command]:
    return [SolveCommand()]
