"""Finds short recipes backwards: guess a shape's inputs, check the guess, and plan those in turn.

It keeps the best few recipes for each shape and joins them by union, so that shared work is free.
"""

import heapq
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice, product

from shapex_solver import guesses
from shapex_solver.codes import parts_of
from shapex_solver.guesses import Inputs
from shapex_solver.pieces import cut_up
from shapex_solver.workshop import Recipe, Step, Workshop, in_fixed_order

Hints = Callable[[str], Iterable[Inputs]]
_HASTY = 0
# For each round: how many recipes to keep for a shape, and how many of its hints to follow.
_EFFORTS = (1, 1), (3, 1), (6, 1), (1, 2), (6, 2), (12, 2), (3, 4), (12, 4)
_PATIENCE = 8


class Planner:
    def __init__(self, workshop: Workshop, sources: Sequence[str], hints: Hints) -> None:
        self._workshop = workshop
        self._sources = sources
        self._hints = hints
        self._raw_parts = _raw_parts(sources, workshop)
        self._pieces: dict[str, list[Recipe]] = {}
        self._ways: dict[tuple[str, int | None], list[Step]] = {}
        self._beam, self._hint_count = _HASTY, 1
        self._favoured: Recipe = frozenset()
        self._plans: dict[tuple[str, bool, bool], list[Recipe]] = {}

    def rounds(self, target: str) -> Iterator[Recipe]:
        """Yield the first recipe that turns up, then the best after each round while they help."""
        self._pieces = cut_up(self._workshop, self._sources, painted=False)
        yield from self._plan(target, free=True)
        self._pieces = cut_up(self._workshop, self._sources, painted=True)
        rng = random.Random(0)
        best: Recipe | None = None
        last_gain = 0
        for number in count():
            self._beam, self._hint_count = _EFFORTS[min(number, len(_EFFORTS) - 1)]
            self._plans = {}
            # Leaning towards a part of the best recipe makes the rest grow around that part.
            self._favoured = frozenset(s for s in in_fixed_order(best or ()) if rng.random() < 0.7)
            shortest = min(self._plan(target, free=True), key=len, default=None)
            if shortest is None or number - last_gain > _PATIENCE:
                return
            if best is None or len(shortest) < len(best):
                last_gain = number
            best = shortest if best is None else min(shortest, best, key=len)
            yield best

    def _plan(self, code: str, free: bool, twins: bool = True) -> list[Recipe]:
        """The best recipes. Unless `free`, guess only simpler inputs, which bounds the search."""
        key = code, free, twins
        if key not in self._plans:
            self._workshop.clock.check()
            self._plans[key] = []  # A shape cannot be an ingredient of itself.
            found = self._recipes(code, free, twins)
            if self._beam == _HASTY:
                self._plans[key] = list(islice(found, 1))
            else:
                self._plans[key] = heapq.nsmallest(self._beam, dict.fromkeys(found), self._price)
        return self._plans[key]

    def _recipes(self, code: str, free: bool, twins: bool) -> Iterator[Recipe]:
        if code in self._pieces:
            yield from self._pieces[code]
        elif twins:
            yield from self._plan(code, free, twins=False)
            for step in self._confirmed(code, None, self._twins(code)):
                yield from (r | {step} for r in self._plan(step.inputs[0], free, twins=False))
        else:
            for step in self._confirmed(code, self._hint_count * free, self._guesses(code, free)):
                widens = len(step.inputs) == 1 and step.inputs[0].count("-") < code.count("-")
                plans = [self._plan(each, free and not widens) for each in step.inputs]
                yield from (frozenset([step]).union(*recipes) for recipes in product(*plans))

    def _price(self, recipe: Recipe) -> float:
        return len(recipe) - 0.4 * len(recipe & self._favoured)

    def _guesses(self, code: str, free: bool) -> Iterator[Inputs]:
        yield from guesses.simpler(code, self._raw_parts)
        if free:
            yield from guesses.widened(code, self._raw_parts, self._workshop.rules.max_layers)
            yield from islice(self._hints(code), self._hint_count)

    def _twins(self, code: str) -> Iterator[Inputs]:
        """Shapes just as hard: turned ones, and rearranged ones that a machine may put back."""
        workshop = self._workshop
        steps = (workshop.step(a, (code,)) for a in workshop.actions.get(1, ()) if not a.paints)
        images = (made for step in steps for made in step.outputs if made)
        rearranged = (made for made in images if sorted(made) == sorted(code))
        yield from ((twin,) for twin in chain(guesses.turned(code), rearranged) if twin != code)

    def _confirmed(self, code: str, sort: int | None, guessed: Iterable[Inputs]) -> Iterable[Step]:
        """The steps that bear out guesses, remembered for each `sort` of guess unless in haste."""
        steps = filter(None, (self._workshop.step_to(code, inputs) for inputs in guessed))
        if self._beam == _HASTY:
            return steps
        if (code, sort) not in self._ways:
            self._ways[code, sort] = list(dict.fromkeys(steps))
        return self._ways[code, sort]


def _raw_parts(sources: Sequence[str], workshop: Workshop) -> dict[str, str]:
    """For each kind, a part that a source has; best one whose colour no painter could give."""
    paints = {color.letter for color in workshop.rules.colors if color.paint}
    parts = [part for source in sources for part in parts_of(source)]
    raw: dict[str, str] = {}
    for part in sorted(parts, key=lambda part: part[1] in paints):
        raw.setdefault(part[0], part)
    return raw
