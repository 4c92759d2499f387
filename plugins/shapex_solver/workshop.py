"""Machines as black boxes: what each one makes of given shapes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations, islice, product
from typing import Any

import attrs

from shapex_core import InputError, Operation, Paint, Port, RunError, Shape, Turns
from shapex_solver.budget import Budget, ExhaustedError
from shapex_solver.toolset import UNCOLORED, Toolset

SHAPE = object()
"""Stands for a shape among an action's operands."""
MAX_STEPS = 400_000
_MAX_SETTINGS = 512
_WORK_OF_A_STEP = {None: 14, "shapez1": 14, "shapez2": 36}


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

    @property
    def machine(self) -> str:
        return self.action.operation.name


Shortcut = Callable[[str], Iterable[tuple[str | None, ...]]]
"""From a shape to the only settings with which a one-input machine could have made it."""


class Workshop:
    """Tries actions on shapes, and remembers the results."""

    def __init__(self, toolset: Toolset, budget: Budget, colors: Collection[str]) -> None:
        """Of the colours, only `colors` are tried, except on an unknown machine that takes one."""
        self.rules = toolset.registry.rules
        self.budget = budget
        self.shortcuts: dict[str, Shortcut] = {}
        """For machines with too many settings to try. Only `step_to` uses those machines."""
        self._toolset = toolset
        self._colors = colors
        self._work = _WORK_OF_A_STEP[toolset.game]
        self._actions: dict[tuple[object, ...], Action] = {}
        self._shapes: dict[str, Shape] = {}
        self._steps: dict[tuple[Action, tuple[str, ...]], Step] = {}
        self._all_steps: dict[tuple[str, ...], list[Step]] = {}

    @cached_property
    def actions(self) -> dict[int, list[Action]]:
        """All that are worth trying, by the number of shapes that they take."""
        actions: dict[int, list[Action]] = {}
        for name, operation in self._toolset.machines.items():
            if name not in self.shortcuts:
                ways = (
                    self.action(name, *settings, empty=empty)
                    for empty in self._empty_inputs(operation)
                    for settings in self._settings(operation)
                )
                for action in islice(ways, _MAX_SETTINGS):
                    actions.setdefault(action.operands.count(SHAPE), []).append(action)
        for alike in actions.values():
            alike.sort(key=lambda action: action.paints)  # The few before the many.
        return actions

    def action(self, machine: str, *settings: str | None, empty: tuple[int, ...] = ()) -> Action:
        """The machine with these texts for its other operands, and no shape at `empty` places."""
        if (action := self._actions.get((machine, empty, *settings))) is None:
            operation, texts = self._toolset.machines[machine], iter(settings)
            ports = operation.operands
            operands = [SHAPE if port.type.annotation is Shape else next(texts) for port in ports]
            operands = [None if at in empty else each for at, each in enumerate(operands)]
            values = [
                port.type.parse(operand) if isinstance(operand, str) else operand
                for port, operand in zip(ports, operands, strict=True)
            ]
            paints = any(port.type.annotation is Paint for port in ports)
            action = Action(operation, tuple(operands), tuple(values), paints)
            self._actions[machine, empty, *settings] = action
        return action

    def steps(self, inputs: tuple[str, ...]) -> list[Step]:
        """Every action on these shapes."""
        if (steps := self._all_steps.get(inputs)) is None:
            actions = self.actions.get(len(inputs), ())
            steps = self._all_steps[inputs] = [self.step(action, inputs) for action in actions]
        return steps

    def step_to(self, code: str, inputs: tuple[str, ...]) -> Step | None:
        """A step from these shapes to that one, if there is any."""
        actions: Iterable[Action] = self.actions.get(len(inputs), ())
        if self.shortcuts and len(inputs) == 1:
            actions = chain(actions, self._shortcuts_to(code))
        self.budget.charge(3)
        for action in actions:
            if code in (step := self.step(action, inputs)).outputs:
                return step
        return None

    def step(self, action: Action, inputs: tuple[str, ...]) -> Step:
        """Make a step, if the budget allows."""
        if (step := self._steps.get((action, inputs))) is None:
            self.budget.spend(0)
            if len(self._steps) >= MAX_STEPS:
                raise ExhaustedError("it ran out of memory")
            step = self.perform(action, inputs)
        return step

    def perform(self, action: Action, inputs: tuple[str, ...]) -> Step:
        """Make a step, whatever the budget."""
        if (step := self._steps.get((action, inputs))) is None:
            self.budget.charge(self._work)
            step = self._steps[action, inputs] = Step(action, inputs, self._run(action, inputs))
        return step

    def repeats(self, step: Step) -> bool:
        """Run a step's machine again, and tell whether the same comes out."""
        self.budget.charge(0)
        return self._run(step.action, step.inputs) == step.outputs

    def shape(self, code: str) -> Shape:
        if (shape := self._shapes.get(code)) is None:
            shape = self._shapes[code] = Shape.parse(code)
        return shape

    @property
    def is_nearly_full(self) -> bool:
        return len(self._steps) > MAX_STEPS // 2

    def shapes_seen(self) -> Collection[str]:
        return self._shapes

    def _run(self, action: Action, inputs: tuple[str, ...]) -> tuple[str | None, ...]:
        shapes = map(self.shape, inputs)
        values = [next(shapes) if value is SHAPE else value for value in action.values]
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
                self._shapes[code] = self.rules.check(value)
            except InputError:
                return None  # No recipe may pass through a shape that the rules forbid.
        return code

    def _shortcuts_to(self, code: str) -> Iterator[Action]:
        for machine, shortcut in self.shortcuts.items():
            yield from (self.action(machine, *settings) for settings in shortcut(code))

    def _empty_inputs(self, operation: Operation) -> Iterator[tuple[int, ...]]:
        """Each choice of optional shapes to leave out. The games' machines gain nothing by it."""
        yield ()
        shapes = {at: p for at, p in enumerate(operation.operands) if p.type.annotation is Shape}
        if operation.name not in self._toolset.known:
            optional = [at for at, port in shapes.items() if port.optional]
            for count in range(1, len(shapes)):
                yield from combinations(optional, count)

    def _settings(self, operation: Operation) -> Iterator[tuple[str | None, ...]]:
        ports = [port for port in operation.operands if port.type.annotation is not Shape]
        is_known = operation.name in self._toolset.known
        colors = self._toolset.paints
        # An unknown machine may need a colour that does not show in the end.
        if is_known or sum(port.type.annotation is Paint for port in ports) > 1:
            colors = tuple(color for color in colors if color in self._colors)
        if is_known and operation.name == "crystal" and UNCOLORED in self._colors:
            colors += (UNCOLORED,)

        def choices(port: Port) -> list[str | None]:
            texts: list[str | None] = [*port.type.examples]
            if port.type.annotation is Paint:
                texts = [*colors]
            elif port.type.annotation is Turns and is_known:
                texts = [*map(str, self._toolset.turns)]
            elif not port.required:
                texts.append(port.default)
            return list(dict.fromkeys([*texts, None] if port.optional else texts))

        return product(*map(choices, ports))
