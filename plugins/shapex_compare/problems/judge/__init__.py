"""The shapex problem, with the machines that `--plugin` adds."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from random import Random

from shapex_compare.problems.base import Problem
from shapex_compare.problems.judge.author import Author, usable_machines
from shapex_compare.problems.judge.listing import Listing
from shapex_compare.problems.judge.shrinking import Shrinker
from shapex_core import Registry, RunError, Source, Step, format_judge, parse_program

__all__ = ["JudgeProblem"]

_MOST_INSTRUCTIONS = 10_000
_LENGTHS = (0, 0, 3, 8, 8, 20, 20, 60, 150)
_TRIES = 30


class JudgeProblem(Problem[Listing]):
    name = "judge"
    default_cases = 120
    largest_every = 60
    explanation_title = "Each step, with the right values"

    def __init__(self, registry: Registry) -> None:
        super().__init__(registry)
        self._machines = usable_machines(registry)
        self._shrinker = Shrinker(registry)

    def invent(self, dice: Random, largest: bool) -> Listing:
        def draft(length: int) -> Listing:
            return Author(self._registry, self._machines, dice, largest=largest).write(length)

        length = _MOST_INSTRUCTIONS if largest else dice.choice(_LENGTHS)
        if not any(machine.stateful for machine in self._machines):
            return draft(length)
        # The author cannot foresee the dice, so in the real run a machine may refuse its input.
        for _ in range(_TRIES):
            with suppress(RunError):
                (listing := draft(length)).trace(self._registry)
                return listing
            length //= 2
        return draft(length)

    def read(self, content: bytes) -> Listing:
        return Listing.of(parse_program(Source(BytesIO(content)), self._registry))

    def write(self, given: Listing) -> str:
        return format_judge(given.program, self._registry) + "\n"

    def smaller(self, given: Listing) -> Iterator[Listing]:
        return self._shrinker.smaller(given)

    def explain(self, content: bytes) -> list[str]:
        listing = self.read(content)
        typed = self.write(listing).splitlines()[1:]
        steps = listing.trace(self._registry)
        rows = [(line, *_explained(step)) for line, step in zip(typed, steps, strict=True)]
        first, second = (max((len(row[at]) for row in rows), default=0) for at in (0, 1))
        return [f"{line:{first}}  {action:{second}}  {values}" for line, action, values in rows]


def _explained(step: Step) -> tuple[str, str]:
    instruction = step.instruction
    if instruction.machine is None:
        return str(instruction), ""
    # A literal shows in the instruction already.
    operands = zip(instruction.operands, step.input_texts, strict=True)
    read = ", ".join(str(text) for operand, text in operands if not isinstance(operand, str))
    return str(instruction), f"{read} -> {', '.join(map(str, step.output_texts))}".strip()
