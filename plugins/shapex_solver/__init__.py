"""From a shape to a program that makes it: the `solve` command, and the same as a function."""

from shapex_core import Command, Extension, hookimpl
from shapex_solver.command import SolveCommand
from shapex_solver.method import SolveMethod
from shapex_solver.solution import Solution
from shapex_solver.solver import solve

__all__ = ["Solution", "solve"]


@hookimpl
def register_commands() -> list[Command]:
    return [SolveCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [SolveMethod()]
