"""The actions that one attempt may try, and what it pays for trying them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice, product
from typing import Any

from shapex_core import Operation, Paint, Port, Shape, Turns
from shapex_solver.engine.bench import SHAPE, Action, Bench, Inputs, Settings, Step
from shapex_solver.engine.budget import Budget, ExhaustedError
from shapex_solver.toolset import UNCOLORED, Toolset

MAX_STEPS = 400_000
_MOST_TO_LEARN = 30_000
_MAX_SETTINGS = 512
_WORK_OF_A_STEP = {None: 14, "shapez1": 14, "shapez2": 36}

Shortcut = Callable[[str], Iterable[Settings]]
"""From a shape to the only settings with which a one-input machine could have made it."""


class Runner:
    """Tries actions on shapes, and remembers the results."""

    def __init__(
        self, toolset: Toolset, bench: Bench, budget: Budget, colors: Collection[str]
    ) -> None:
        """Of the colours, only `colors` are tried, except on an unknown machine that takes one."""
        self.rules = toolset.registry.rules
        self.budget = budget
        self.shape = bench.shape
        self.shortcuts: dict[str, Shortcut] = {}
        """For machines with too many settings to try. Only `step_to` uses those machines."""
        self._toolset = toolset
        self._bench = bench
        self._colors = colors
        self._work = _WORK_OF_A_STEP[toolset.game]
        self._steps: defaultdict[Action, dict[Inputs, Step]] = defaultdict(dict)
        self._step_count = 0
        self._all_steps: dict[Inputs, list[Step]] = {}
        self._shortcuts_to: dict[str, list[Action]] = {}

    @cached_property
    def actions(self) -> dict[int, list[Action]]:
        """All that are worth trying, by the number of shapes that they take."""
        actions: dict[int, list[Action]] = {}
        for name, operation in self._toolset.machines.items():
            if name not in self.shortcuts:
                ways = (
                    self._bench.action(operation, settings, empty)
                    for empty in self._empty_inputs(operation)
                    for settings in self._settings(operation)
                )
                for action in islice(ways, _MAX_SETTINGS):
                    actions.setdefault(len(action.places), []).append(action)
        for alike in actions.values():
            alike.sort(key=lambda action: action.paints)  # The few before the many.
        return actions

    def action(self, machine: str, *settings: str | None) -> Action:
        return self._bench.action(self._toolset.machines[machine], settings, empty=())

    def steps(self, inputs: Inputs) -> list[Step]:
        """Every action on these shapes."""
        if (steps := self._all_steps.get(inputs)) is None:
            actions = self.actions.get(len(inputs), ())
            steps = self._all_steps[inputs] = [self.step(action, inputs) for action in actions]
        return steps

    def step_to(self, code: str, inputs: Inputs) -> Step | None:
        """A step from these shapes to that one, if there is any."""
        actions = self.actions.get(len(inputs), [])
        if self.shortcuts and len(inputs) == 1:
            actions = actions + self._shortcut_actions(code)
        self.budget.charge(3)
        for action in actions:
            if code in (step := self.step(action, inputs)).outputs:
                return step
        return None

    def step(self, action: Action, inputs: Inputs) -> Step:
        """Make a step, if the budget allows."""
        if (step := self._steps[action].get(inputs)) is None:
            self.budget.spend(self._work)
            if self._step_count >= MAX_STEPS:
                raise ExhaustedError("it ran out of memory")
            step = self._new_step(action, inputs)
        return step

    def perform(self, action: Action, inputs: Inputs) -> Step:
        """Make a step, whatever the budget."""
        if (step := self._steps[action].get(inputs)) is None:
            self.budget.charge(self._work)
            step = self._new_step(action, inputs)
        return step

    def learn_from(self, other: "Runner") -> None:
        """Have another's steps for nothing, unless they would crowd out new ones."""
        if other._step_count <= _MOST_TO_LEARN:
            for action, steps in other._steps.items():
                self._steps[action] |= steps
            self._step_count = sum(map(len, self._steps.values()))

    def repeats(self, step: Step) -> bool:
        """Run a step's machine again, and tell whether the same comes out."""
        self.budget.charge(0)
        return self._bench.run(step.action, step.inputs) == step.outputs

    @property
    def is_nearly_full(self) -> bool:
        return self._step_count > MAX_STEPS // 2

    def shapes_seen(self) -> Collection[str]:
        return self._bench.shapes_seen

    def _new_step(self, action: Action, inputs: Inputs) -> Step:
        step = self._steps[action][inputs] = Step(action, inputs, self._bench.run(action, inputs))
        self._step_count += 1
        return step

    def _shortcut_actions(self, code: str) -> list[Action]:
        if code not in self._shortcuts_to:
            self._shortcuts_to[code] = [
                self.action(machine, *settings)
                for machine, shortcut in self.shortcuts.items()
                for settings in shortcut(code)
            ]
        return self._shortcuts_to[code]

    def _empty_inputs(self, operation: Operation) -> Iterator[tuple[int, ...]]:
        """Each choice of optional shapes to leave out. The games' machines gain nothing by it."""
        yield ()
        shapes = {at: p for at, p in enumerate(operation.operands) if p.type.annotation is Shape}
        if operation.name not in self._toolset.known:
            optional = [at for at, port in shapes.items() if port.optional]
            for count in range(1, len(shapes)):
                yield from combinations(optional, count)

    def _settings(self, operation: Operation) -> Iterator[Settings]:
        ports = [port for port in operation.operands if port.type.annotation is not Shape]
        is_known = operation.name in self._toolset.known
        colors = self._toolset.paints
        # An unknown machine may need a colour that does not show in the end.
        if is_known or sum(port.type.annotation is Paint for port in ports) > 1:
            colors = tuple(color for color in colors if color in self._colors)
        if is_known and operation.name == "crystal" and UNCOLORED in self._colors:
            colors += (UNCOLORED,)

        def choices(port: Port) -> list[Any]:
            texts: list[Any] = []
            for member in port.type.members:  # A union may take a shape in place of a setting.
                texts += [SHAPE] if member.annotation is Shape else member.examples
            if port.type.annotation is Paint:
                texts = [*colors]
            elif port.type.annotation is Turns and is_known:
                texts = [*map(str, self._toolset.turns)]
            elif not port.required:
                texts.append(port.default)
            return list(dict.fromkeys([*texts, None] if port.optional else texts))

        return product(*map(choices, ports))
