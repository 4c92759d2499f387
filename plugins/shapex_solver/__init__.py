"""From a shape to a program that makes it: the `solve` command, and the same as a function."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_core import Command, Extension, Rules, hookimpl
from shapex_solver.command import SolveCommand
from shapex_solver.game import Game
from shapex_solver.games import built_in
from shapex_solver.method import SolveMethod

if TYPE_CHECKING:
    from shapex_solver.cost import Cost
    from shapex_solver.options import Options
    from shapex_solver.query import Query
    from shapex_solver.solution import Solution
    from shapex_solver.solver import solve
    from shapex_solver.toolset import Toolset

__all__ = ["Cost", "Game", "Options", "Query", "Solution", "Toolset", "solve"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and few need the solver itself.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "solver" if name == "solve" else name.lower()
    return getattr(import_module(f"{__name__}.{module}"), name)


@hookimpl
def register_commands() -> list[Command]:
    return [SolveCommand()]


@hookimpl
def register_extensions(rules: Rules) -> list[Extension]:
    return [SolveMethod(), *built_in(rules)]
