"""Recipes as integers with a bit for each step, because the planner unites them by the million."""

from collections.abc import Iterable

from shapex_solver.engine.bench import Step
from shapex_solver.engine.recipe import Recipe

StepSet = int


class StepSets:
    """Gives each step a bit when it is first met."""

    def __init__(self) -> None:
        self._bits: dict[Step, StepSet] = {}
        self._steps: list[Step] = []

    def single(self, step: Step) -> StepSet:
        if step not in self._bits:
            self._bits[step] = 1 << len(self._steps)
            self._steps.append(step)
        return self._bits[step]

    def pack(self, steps: Iterable[Step]) -> StepSet:
        """The steps must all differ."""
        return sum(map(self.single, steps))

    def unpack(self, bits: StepSet) -> Recipe:
        steps = []
        while bits:
            steps.append(self._steps[top := bits.bit_length() - 1])
            bits ^= 1 << top
        return frozenset(steps)
