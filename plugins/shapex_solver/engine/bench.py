"""Machines as black boxes: what each one makes of given shapes."""

from collections.abc import Collection
from typing import Any

import attrs

from shapex_core import InputError, Operation, Paint, Rules, RunError, Shape

SHAPE = object()
"""Stands for a shape among an action's operands."""
Inputs = tuple[str, ...]
Outputs = tuple[str | None, ...]
Settings = tuple[str | None, ...]
"""The texts of a machine's operands other than its shapes."""


@attrs.frozen(eq=False)
class Action:
    """A machine with all its operands but the shapes decided: their texts, and their values."""

    operation: Operation
    operands: tuple[Any, ...]
    values: tuple[Any, ...]
    places: tuple[int, ...]
    """Where the shapes go."""
    paints: bool

    @classmethod
    def of(cls, operation: Operation, settings: Settings, empty: tuple[int, ...]) -> "Action":
        """The machine with these settings, and no shape at the `empty` places."""
        ports, texts = operation.operands, iter(settings)
        operands = [SHAPE if port.type.annotation is Shape else next(texts) for port in ports]
        operands = [None if at in empty else each for at, each in enumerate(operands)]
        values = tuple(
            port.type.parse(operand) if isinstance(operand, str) else operand
            for port, operand in zip(ports, operands, strict=True)
        )
        places = tuple(at for at, operand in enumerate(operands) if operand is SHAPE)
        paints = any(port.type.annotation is Paint for port in ports)
        return cls(operation, tuple(operands), values, places, paints)


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class Step:
    """An action on some shapes. An output that is no shape is None."""

    action: Action
    inputs: Inputs
    outputs: Outputs

    @property
    def machine(self) -> str:
        return self.action.operation.name


class Bench:
    """Runs machines on codes. All the attempts of a search share its actions and shapes."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._actions: dict[tuple[object, ...], Action] = {}
        self._shapes: dict[str, Shape] = {}

    @property
    def shapes_seen(self) -> Collection[str]:
        return self._shapes

    def action(self, operation: Operation, settings: Settings, empty: tuple[int, ...]) -> Action:
        key = operation, settings, empty
        if (action := self._actions.get(key)) is None:
            action = self._actions[key] = Action.of(*key)
        return action

    def shape(self, code: str) -> Shape:
        if (shape := self._shapes.get(code)) is None:
            shape = self._shapes[code] = Shape.parse(code)
        return shape

    def run(self, action: Action, inputs: Inputs) -> Outputs:
        """If the machine refuses, there are no outputs."""
        values = [*action.values]
        for at, place in enumerate(action.places):
            values[place] = self.shape(inputs[at])
        try:
            return tuple(map(self._code, action.operation.call(*values)))
        except RunError as error:
            if not error.refused:
                raise
            return ()

    def _code(self, value: object) -> str | None:
        if not isinstance(value, Shape):
            return None
        if (code := str(value)) not in self._shapes:
            try:
                self._shapes[code] = self._rules.check(value)
            except InputError:
                return None  # No recipe may pass through a shape that the rules forbid.
        return code
