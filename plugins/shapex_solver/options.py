"""What a caller may ask of the solver, in Python, on the command line or over the bridge."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from math import inf
from typing import Any, Self, TypeVar

import attrs

from shapex_bridge import ParameterError
from shapex_core import Context, InputError, Registry, Shape
from shapex_solver.cost import Cost
from shapex_solver.engine.budget import Budget, Progress
from shapex_solver.engine.search import Search
from shapex_solver.solution import Solution
from shapex_solver.toolset import Toolset, checked_shape, choose_tools

_MOST_FOR_A_CLIENT = 30
T = TypeVar("T")


def _listed(items: Iterable[T]) -> tuple[T, ...]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError("sources, also, use and without are lists, even of one")
    return tuple(items)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return _listed(names)


def _shapes(shapes: Iterable[Shape | str]) -> tuple[Shape | str, ...]:
    return _listed(shapes)


def _shapes_or_none(shapes: Iterable[Shape | str] | None) -> tuple[Shape | str, ...] | None:
    return None if shapes is None else _listed(shapes)


def _amount(instance: object, field: "attrs.Attribute[float | None]", amount: float | None) -> None:
    if amount is not None and not (isinstance(amount, int | float) and 0 <= amount < inf):
        raise InputError(f"the {field.name} must be a number, 0 or more, not {amount!r}")


@attrs.frozen(kw_only=True)
class Options:
    """The options of `solve`, for other commands and bridge methods that take the same ones.

    Each field means what the parameter of `solve` with its name does. None is "not given".
    """

    sources: tuple[Shape | str, ...] | None = attrs.field(default=None, converter=_shapes_or_none)
    also: tuple[Shape | str, ...] = attrs.field(default=(), converter=_shapes)
    use: tuple[str, ...] = attrs.field(default=(), converter=_names)
    without: tuple[str, ...] = attrs.field(default=(), converter=_names)
    any_rotation: bool = False
    effort: float | None = attrs.field(default=None, validator=_amount)
    timeout: float | None = attrs.field(default=None, validator=_amount)

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        """Declare the options on a command's parser."""
        for flag, field, metavar, purpose in (
            ("--from", "sources", "CODE", "a shape to start from, instead of the raw ones"),
            ("--also", "also", "CODE", "a shape to start from, beside the raw ones"),
            ("--use", "use", "MACHINE", "allow this machine too"),
            ("--without", "without", "MACHINE", "leave this machine out"),
        ):
            parser.add_argument(
                flag,
                dest=field,
                action="append",
                metavar=metavar,
                help=f"{purpose}; may be repeated",
            )
        parser.add_argument(
            "--any-rotation", action="store_true", help="accept the shape turned any way"
        )
        parser.add_argument(
            "--effort",
            type=float,
            metavar="N",
            help="how much to search (default: 1, up to about a second; 0 takes the first recipe)",
        )
        parser.add_argument(
            "--timeout",
            type=float,
            metavar="SECONDS",
            help="search for this long instead; the answer then depends on the computer",
        )

    @classmethod
    def from_arguments(cls, args: Namespace, context: Context) -> Self:
        """Read what `add_arguments` declared."""
        return cls(
            sources=args.sources and map(context.parse_shape, args.sources),
            also=map(context.parse_shape, args.also or ()),
            use=map(str.lower, args.use or ()),
            without=map(str.lower, args.without or ()),
            any_rotation=args.any_rotation,
            effort=args.effort,
            timeout=args.timeout,
        )

    @classmethod
    def from_request(cls, **fields: Any) -> Self:
        """Take a bridge method's parameters, by the fields' names. None stands for the default.

        One client must not occupy the server for long, so `effort` and `timeout` are bounded.
        """
        given = {name: value for name, value in fields.items() if value is not None}
        for name in "effort", "timeout":
            if not 0 <= given.get(name, 0) <= _MOST_FOR_A_CLIENT:
                raise ParameterError(f"{name} must be a number from 0 to {_MOST_FOR_A_CLIENT}")
        return cls(**given)

    def toolset(self, registry: Registry) -> Toolset:
        """The machines and sources that these options allow."""
        return choose_tools(registry, self.sources, self.also, self.use, self.without)

    def solve(
        self,
        target: Shape | str,
        registry: Registry,
        *,
        cost: Cost | None = None,
        progress: Progress | None = None,
    ) -> Solution:
        """Do what the function `solve` does, with these options."""
        if not isinstance(cost, Cost | None):
            raise InputError(f"cost must be a Cost, such as Cost({{'cut': 4}}), not {cost!r:.40}")
        budget = Budget(self.effort, self.timeout, progress)
        toolset = self.toolset(registry)
        goal = checked_shape(target, toolset.registry)
        return Search(goal, self.any_rotation, toolset, cost or Cost(), budget).run()
