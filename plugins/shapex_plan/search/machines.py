"""The machines that the search may use, and what they really make."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from shapex_core import InputError, RunError, Shape
from shapex_plan.rates import Rates
from shapex_solver import Toolset

WIDTH = 4
CUTTERS = "cut", "quad_cut"
_GRAINS = 64


class Use(NamedTuple):
    """A machine with its operands. All that are no shapes are texts."""

    machine: str
    operands: tuple[Shape | str | None, ...]

    @property
    def shapes(self) -> list[Shape]:
        return [operand for operand in self.operands if isinstance(operand, Shape)]


class Machines:
    def __init__(self, toolset: Toolset, rates: Rates) -> None:
        self.rules = toolset.registry.rules
        self.paints = frozenset(toolset.paints)
        self._toolset = toolset
        self._costs = {name: _in_grains(rates.for_a_belt(name)) for name in toolset.machines}
        self._results: dict[Use, list[Shape | None]] = {}

    def __contains__(self, name: str) -> bool:
        """Tell whether this machine may be used, and is the game's own."""
        return name in self._toolset.known

    def cost(self, name: str) -> float:
        return self._costs[name]

    def orientations(self, use: Use) -> Iterator[Use]:
        machine, operands = use
        for _ in range(WIDTH):
            yield Use(machine, operands)
            operands = tuple(
                each.rotate(1) if isinstance(each, Shape) else each for each in operands
            )
            if machine == "quad_paint" and machine in self:
                operands = operands[0], operands[-1], *operands[1:-1]

    def run(self, use: Use) -> list[Shape | None]:
        """The outputs, with None for each that is no shape; none at all if the machine refuses."""
        if use not in self._results:
            try:
                made = self._toolset.machines[use.machine].call(*self._values(use))
                self._results[use] = [
                    self.rules.check(each) if isinstance(each, Shape) else None for each in made
                ]
            except (RunError, InputError) as error:
                if isinstance(error, RunError) and not error.refused:
                    raise
                self._results[use] = []
        return self._results[use]

    def _values(self, use: Use) -> Iterator[object]:
        ports = self._toolset.machines[use.machine].operands
        for port, operand in zip(ports, use.operands, strict=True):
            yield port.type.parse(operand) if isinstance(operand, str) else operand


def _in_grains(cost: Fraction) -> float:
    """Sums of such floats are exact, so every Python breaks ties alike."""
    return ceil(cost * _GRAINS) / _GRAINS
