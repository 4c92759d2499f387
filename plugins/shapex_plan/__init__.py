"""From a shape to a factory: the `plan` command, and the same as a function."""

from importlib import import_module
from typing import TYPE_CHECKING

from shapex_core import Command, Extension, hookimpl
from shapex_plan.command import PlanCommand
from shapex_plan.method import PlanMethod

__all__ = ["Plan", "plan"]

if TYPE_CHECKING:
    from shapex_plan.answer import Plan
    from shapex_plan.planner import plan
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and few plan."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.planner"), name)


@hookimpl
def register_commands() -> list[Command]:
    return [PlanCommand()]


@hookimpl
def register_extensions() -> list[Extension]:
    return [PlanMethod()]
