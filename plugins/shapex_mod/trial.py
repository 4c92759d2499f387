"""Tries a building before the mod is made, to find an example of what it does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shapex_core import VM, Registry, RunError, ShapexError
from shapex_mod.budget import OverBudgetError, within_budget
from shapex_mod.design import Design, Settings

# Lopsided and many-coloured ones come first, since most machines change those.
_SHAPES = ("CrCrRb--", "RyRy--Sg", "--SgSg--", "CuCuCuCu", "RuRuRuRu", "CrCrCrCr:RwRwRwRw")
_PAINTS = ("g", "r", "b", "y", "w", "p")
_REPEATS = 16
Values = tuple[str | None, ...]


class Example(NamedTuple):
    """The codes of shapes and the letters of colours, for each input and each output."""

    inputs: Values
    outputs: Values

    @property
    def news(self) -> int:
        """How many of the outputs are items that did not go in."""
        return len(set(self.outputs) - {None, *self.inputs})


class Trial:
    """`example` is None if every run failed. `warning` is for the author."""

    def __init__(self, design: Design, settings: Settings, registry: Registry) -> None:
        self._design = design
        self._settings = settings
        self._vm = VM(registry, seed=0)
        self._vm.load(design.program)
        self._is_stateful = self._vm.save_state() is not None
        self.is_repeatable = not self._is_stateful
        self.example: Example | None = None
        self.warning: str | None = None
        try:
            self._try_samples()
        except OverBudgetError:
            self.warning = "it did not finish in a trial; the game stops a run that goes on"

    def _try_samples(self) -> None:
        examples = []
        for inputs in self._samples():
            try:
                examples.append(Example(inputs, self._run(inputs)))
            except ShapexError as error:
                failure = error.message
                if not (isinstance(error, RunError) and error.refused):
                    self.warning = f"a trial with {', '.join(map(str, inputs))} failed: {failure}"
        if not examples:
            self.warning = f"every trial failed: {failure}"
        elif self._is_stateful or all(map(self._repeats, examples)):
            self.example = max(examples, key=lambda each: (each.news, any(each.outputs)))
        else:
            self.is_repeatable = False
            self.warning = (
                "one input gave several results; what it keeps is saved with the game "
                "only if it uses Memory and Random parameters"
            )

    def _samples(self) -> Iterator[Values]:
        pools = [_SHAPES if s.port.type.name == "shape" else _PAINTS for s in self._design.inputs]
        for start in range(len(_SHAPES)):
            yield tuple(pool[(start + at) % len(pool)] for at, pool in enumerate(pools))

    def _repeats(self, example: Example) -> bool:
        try:
            return all(self._run(example.inputs) == example.outputs for _ in range(_REPEATS))
        except ShapexError:
            return False

    def _run(self, inputs: Sequence[str | None]) -> Values:
        design, vm = self._design, self._vm
        vm.reset()
        values = [*inputs, *(self._settings[slot.port.name] for slot in design.settings)]
        for slot, text in zip((*design.inputs, *design.settings), values, strict=True):
            vm.write(slot.register.number, text, slot.port.type.name)
        within_budget(vm.run)
        registers = vm.registers()
        return tuple(registers.get(str(slot.register)) for slot in design.outputs)
