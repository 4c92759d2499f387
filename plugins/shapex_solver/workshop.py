"""Machines as black boxes: what each one makes of given shapes."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice, product
from typing import Any

import attrs

from shapex_core import InputError, Operation, Paint, Port, Rules, RunError, Shape
from shapex_solver.clock import Clock, ExhaustedError

SHAPE = object()
"""Stands for a shape among an action's operands."""
MAX_STEPS = 400_000
_MAX_SETTINGS = 512


@attrs.frozen(eq=False)
class Action:
    """A machine with all its operands but the shapes decided: their texts, and their values."""

    operation: Operation
    operands: tuple[Any, ...]
    values: tuple[Any, ...]
    paints: bool


@attrs.define(eq=False)
class Step:
    """An action on some shapes. An output that is no shape is None."""

    action: Action
    inputs: tuple[str, ...]
    outputs: tuple[str | None, ...]


Recipe = frozenset[Step]
"""Steps that together make a shape. A union of recipes pays once for what they share."""


def in_fixed_order(steps: Iterable[Step]) -> list[Step]:
    """A set's own order differs from run to run, and the answers should not."""
    return sorted(steps, key=lambda step: (step.inputs, str(step.outputs)))


def makes_shapes(operation: Operation) -> bool:
    return any(port.type.annotation is Shape for port in operation.outputs)


class Workshop:
    """Tries actions on shapes, and remembers the results."""

    def __init__(
        self,
        operations: Iterable[Operation],
        rules: Rules,
        clock: Clock,
        colors: Collection[str],
        *,
        any_single_color: bool = False,
    ) -> None:
        """Paint only in `colors`; or, if asked, in any where a machine takes just one."""
        self.rules = rules
        self.clock = clock
        self.actions: dict[int, list[Action]] = {}
        """By the number of shapes that they take."""
        for operation in operations:
            paints = sum(port.type.annotation is Paint for port in operation.operands)
            allowed = None if any_single_color and paints == 1 else colors
            for action in islice(_actions(operation, allowed, paints > 0), _MAX_SETTINGS):
                self.actions.setdefault(action.operands.count(SHAPE), []).append(action)
        for actions in self.actions.values():
            actions.sort(key=lambda action: action.paints)  # The few before the many.
        self._shapes: dict[str, Shape] = {}
        self._steps: dict[tuple[Action, tuple[str, ...]], Step] = {}
        self._all_steps: dict[tuple[str, ...], list[Step]] = {}

    def steps(self, inputs: tuple[str, ...]) -> list[Step]:
        """Every action on these shapes."""
        if (steps := self._all_steps.get(inputs)) is None:
            actions = self.actions.get(len(inputs), ())
            steps = self._all_steps[inputs] = [self.step(action, inputs) for action in actions]
        return steps

    def step_to(self, code: str, inputs: tuple[str, ...]) -> Step | None:
        """A step from these shapes to that one, if there is any."""
        steps = (self.step(action, inputs) for action in self.actions.get(len(inputs), ()))
        return next((step for step in steps if code in step.outputs), None)

    def step(self, action: Action, inputs: tuple[str, ...]) -> Step:
        if (step := self._steps.get((action, inputs))) is None:
            self.clock.check()
            if len(self._steps) >= MAX_STEPS:
                raise ExhaustedError("it ran out of memory")
            step = self._steps[action, inputs] = self.perform(action, inputs)
        return step

    def perform(self, action: Action, inputs: tuple[str, ...]) -> Step:
        """Make a step, whatever the time."""
        shapes = map(self._shape, inputs)
        values = [next(shapes) if value is SHAPE else value for value in action.values]
        try:
            results = action.operation.call(*values)
        except RunError as error:
            if not error.refused:
                raise
            results = ()
        return Step(action, inputs, tuple(map(self._code, results)))

    def _shape(self, code: str) -> Shape:
        if (shape := self._shapes.get(code)) is None:
            shape = self._shapes[code] = Shape.parse(code)
        return shape

    def _code(self, value: object) -> str | None:
        if not isinstance(value, Shape):
            return None
        if (code := str(value)) not in self._shapes:
            try:
                self._shapes[code] = self.rules.check(value)
            except InputError:
                return None  # No recipe may pass through a shape that the rules forbid.
        return code


def _actions(
    operation: Operation, colors: Collection[str] | None, paints: bool
) -> Iterator[Action]:
    for operands in product(*(_choices(port, colors) for port in operation.operands)):
        values = [
            port.type.parse(operand) if isinstance(operand, str) else operand
            for port, operand in zip(operation.operands, operands, strict=True)
        ]
        yield Action(operation, operands, tuple(values), paints)


def _choices(port: Port, colors: Collection[str] | None) -> list[object]:
    choices: list[object] = [SHAPE] if port.type.annotation is Shape else [*port.type.examples]
    if port.type.annotation is Paint and colors is not None:
        choices = [color for color in choices if color in colors]
    return [*choices, None] if port.optional else choices
