"""The one place where a search runs a machine.

A *step* is an action on some shapes, with what came out: `cut` on `CuRuSuWu` gives `----SuWu` and
`CuRu----`. The runner makes each step once, charges the budget for it, and remembers it. Equal
steps are therefore one object, and a set of steps holds shared work once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice

import attrs

from shapex_core import InputError, RunError, Shape
from shapex_solver.engine.actions import SHAPE, Action, Operands, operands_to_try
from shapex_solver.engine.budget import Budget, ExhaustedError
from shapex_solver.toolset import Toolset

MAX_STEPS = 400_000
"""These take about 250 MB."""
_MOST_TO_INHERIT = 30_000
"""More steps than this from an earlier attempt would crowd out new ones."""
_MOST_ACTIONS_OF_A_MACHINE = 512
_WORK_OF_A_LOOKUP = 3

Inputs = tuple[str, ...]
Outputs = tuple[str | None, ...]
"""None for an output that is no shape. A machine that refuses its inputs has no outputs."""
Colors = Callable[[str], Sequence[str]]
"""From a machine to the colours that are worth giving it."""


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class Step:
    action: Action
    inputs: Inputs
    outputs: Outputs


class Runner:
    """Runs one attempt's machines on codes. `work` is what a new step is charged."""

    def __init__(self, toolset: Toolset, budget: Budget, work: int, colors: Colors) -> None:
        self.toolset = toolset
        self.budget = budget
        self.deduced: dict[str, Callable[[str], Iterable[str | None]]] = {}
        """For a one-input machine with too many actions to try: from a shape to the only settings
        that could have made it. Only `step_to` uses such a machine."""
        self.shapes: dict[str, Shape] = {}
        """All that were seen, by code."""
        self.step_count = 0
        self._work = work
        self._colors = colors
        self._actions: dict[tuple[str, Operands], Action] = {}
        self._steps: defaultdict[Action, dict[Inputs, Step]] = defaultdict(dict)
        self._steps_on: dict[Inputs, list[Step]] = {}
        self._deduced_for: dict[str, list[Action]] = {}

    def inherit(self, earlier: "Runner") -> None:
        """Before any work: share an earlier attempt's actions and shapes, and have its steps."""
        self._actions, self.shapes = earlier._actions, earlier.shapes
        if earlier.step_count <= _MOST_TO_INHERIT:
            for action, steps in earlier._steps.items():
                self._steps[action] |= steps
            self.step_count = sum(map(len, self._steps.values()))

    @cached_property
    def actions(self) -> dict[int, list[Action]]:
        """All that are worth trying, by the number of shapes that they take."""
        actions: dict[int, list[Action]] = {}
        for machine in (each for each in self.toolset.machines if each not in self.deduced):
            choices = operands_to_try(machine, self.toolset, self._colors(machine))
            for operands in islice(choices, _MOST_ACTIONS_OF_A_MACHINE):
                action = self.action_with(machine, operands)
                actions.setdefault(len(action.places), []).append(action)
        for alike in actions.values():
            alike.sort(key=lambda action: action.paints)  # The few before the many.
        return actions

    def action(self, machine: str, *settings: str | None) -> Action:
        """A machine whose shapes come first, and then these settings: `action("rotate", "2")`."""
        shapes = len(self.toolset.machines[machine].operands) - len(settings)
        return self.action_with(machine, (SHAPE,) * shapes + settings)

    def action_with(self, machine: str, operands: Operands) -> Action:
        if (machine, operands) not in self._actions:
            self._actions[machine, operands] = Action(self.toolset.machines[machine], operands)
        return self._actions[machine, operands]

    def shape(self, code: str) -> Shape:
        if (shape := self.shapes.get(code)) is None:
            shape = self.shapes[code] = Shape.parse(code)
        return shape

    def step(self, action: Action, inputs: Inputs) -> Step:
        """Make a step, or raise `ExhaustedError` if the budget or the memory does not allow it."""
        if (step := self._steps[action].get(inputs)) is None:
            self.budget.spend(self._work)
            if self.step_count >= MAX_STEPS:
                raise ExhaustedError("it ran out of memory")
            step = self._new_step(action, inputs)
        return step

    def perform(self, action: Action, inputs: Inputs) -> Step:
        """Make a step whatever the budget, for a recipe that must be finished."""
        if (step := self._steps[action].get(inputs)) is None:
            self.budget.charge(self._work)
            step = self._new_step(action, inputs)
        return step

    def steps(self, inputs: Inputs) -> list[Step]:
        """Every action on these shapes."""
        if (steps := self._steps_on.get(inputs)) is None:
            actions = self.actions.get(len(inputs), ())
            steps = self._steps_on[inputs] = [self.step(action, inputs) for action in actions]
        return steps

    def step_to(self, code: str, inputs: Inputs) -> Step | None:
        """A step from these shapes to that one, if there is any."""
        actions = self.actions.get(len(inputs), [])
        if self.deduced and len(inputs) == 1:
            if code not in self._deduced_for:
                deduced = [self.action(name, *how(code)) for name, how in self.deduced.items()]
                self._deduced_for[code] = deduced
            actions = actions + self._deduced_for[code]
        self.budget.charge(_WORK_OF_A_LOOKUP)
        for action in actions:
            if code in (step := self.step(action, inputs)).outputs:
                return step
        return None

    def repeats(self, step: Step) -> bool:
        """Run a step's machine again, and tell whether the same comes out."""
        self.budget.charge(0)  # This takes time, so progress is due.
        return self._run(step.action, step.inputs) == step.outputs

    def _new_step(self, action: Action, inputs: Inputs) -> Step:
        step = self._steps[action][inputs] = Step(action, inputs, self._run(action, inputs))
        self.step_count += 1
        return step

    def _run(self, action: Action, inputs: Inputs) -> Outputs:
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
        if (code := str(value)) not in self.shapes:
            try:
                self.shapes[code] = self.toolset.registry.rules.check(value)
            except InputError:
                return None  # No recipe may pass through a shape that the rules forbid.
        return code
