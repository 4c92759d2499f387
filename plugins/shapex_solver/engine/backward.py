"""Finds short recipes backwards: guess a shape's inputs, check the guess, and plan those in turn.

It keeps the best few recipes for each shape and joins them by union, so that shared work is free.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from math import fsum, inf
from operator import itemgetter

from shapex_solver.engine import guesses
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Inputs, Step
from shapex_solver.engine.pieces import cut_up
from shapex_solver.engine.recipe import Recipe, in_fixed_order, price_of, wire_up
from shapex_solver.engine.step_sets import StepSet, StepSets

Hints = Callable[[str], Iterable[Inputs]]
# A last step, its inputs, and whether they have more parts than its output.
_Way = tuple[StepSet, Inputs, bool]
_HASTY = 0
# For each round: how many recipes to keep for a shape, and how many of its hints to follow.
_EFFORTS = (1, 1), (3, 1), (6, 1), (1, 2), (6, 2), (12, 2), (3, 4), (12, 4)
_PATIENCE = 8


class BackwardSearch:
    def __init__(
        self, attempt: Attempt, sources: Sequence[str], hints: Hints, undoings: Hints
    ) -> None:
        self._attempt = attempt
        self._runner = attempt.runner
        self._undoings = undoings
        self._sources = sources
        self._hints = hints
        self._raw_parts = guesses.raw_parts(sources, attempt.toolset)
        self._rearrangers = [
            action
            for action in attempt.runner.actions.get(1, ())
            if not action.paints and action.operation.name not in attempt.toolset.known
        ]
        self._pieces: dict[str, list[Recipe]] = {}
        self._ways: dict[tuple[str, int | None], list[_Way]] = {}
        self._beam, self._hint_count = _HASTY, 1
        self._sets = StepSets()
        self._favoured: StepSet = 0
        self._plans: dict[tuple[str, bool, bool], list[StepSet]] = {}

    def rounds(self) -> Iterator[Recipe]:
        """Yield the first recipe that turns up, then the best after each round while they help."""
        self._pieces = cut_up(self._runner, self._sources, painted=False)
        yield from map(self._sets.unpack, self._plan(self._attempt.target, free=True))
        self._pieces = cut_up(self._runner, self._sources, painted=True)
        rng = random.Random(0)
        best: Recipe | None = None
        best_price = inf
        last_gain = 0
        for number in count():
            self._beam, self._hint_count = _EFFORTS[min(number, len(_EFFORTS) - 1)]
            self._plans = {}
            # Leaning towards a part of the best recipe makes the rest grow around that part.
            favoured = (step for step in in_fixed_order(best or ()) if rng.random() < 0.7)
            self._favoured = self._sets.pack(favoured)
            priced = (
                (self._pricer(goal)(recipe), recipe)
                for goal in self._attempt.goals
                for recipe in self._plan(goal, free=True)
            )
            price, found = min(priced, key=itemgetter(0), default=(inf, None))
            if found is None or number - last_gain > _PATIENCE:
                return
            if price < best_price:
                last_gain = number
            if best is None or price <= best_price:
                best, best_price = self._sets.unpack(found), price
            yield best

    def _plan(self, code: str, free: bool, twins: bool = True) -> list[StepSet]:
        """The best recipes. Unless `free`, guess only simpler inputs, which bounds the search."""
        key = code, free, twins
        if (plans := self._plans.get(key)) is None:
            self._runner.budget.spend(12)
            self._plans[key] = []  # A shape cannot be an ingredient of itself.
            found = chain.from_iterable(self._recipes(code, free, twins))
            plans = list(islice(found, 1)) if self._beam == _HASTY else self._best(code, found)
            self._plans[key] = plans
        return plans

    def _recipes(self, code: str, free: bool, twins: bool) -> Iterator[list[StepSet]]:
        """Those that end in one step, then those that end in the next."""
        if code in self._pieces:
            yield list(map(self._sets.pack, self._pieces[code]))
        elif twins:
            yield self._plan(code, free, twins=False)
            for last, (twin,), _ in self._confirmed(code, None):
                yield [last | plan for plan in self._plan(twin, free, twins=False)]
        else:
            for last, inputs, widens in self._confirmed(code, self._hint_count * free):
                recipes = [last]
                for each in inputs:
                    plans = self._plan(each, free and not widens)
                    recipes = [recipe | plan for recipe in recipes for plan in plans]
                yield recipes

    def _best(self, code: str, found: Iterable[StepSet]) -> list[StepSet]:
        recipes = list(dict.fromkeys(found))
        self._runner.budget.spend(len(recipes))
        if len(recipes) > 1:
            price, favoured = self._pricer(code), self._favoured
            recipes.sort(key=lambda recipe: price(recipe) - 0.4 * (recipe & favoured).bit_count())
        return recipes[: self._beam]

    def _pricer(self, code: str) -> Callable[[StepSet], float]:
        cost = self._attempt.cost
        return partial(self._price, code) if cost.prices or cost.uses_up else int.bit_count

    def _price(self, code: str, recipe: StepSet) -> float:
        attempt, steps = self._attempt, self._sets.unpack(recipe)
        if not attempt.cost.uses_up:
            attempt.budget.spend(len(steps))
            return fsum([attempt.cost.price(step.machine) for step in steps])
        attempt.budget.spend(12 * len(steps))
        return price_of(wire_up(steps, attempt.ground)[code], attempt.cost)

    def _guesses(self, code: str, free: bool) -> Iterator[Inputs]:
        yield from guesses.simpler(code, self._raw_parts)
        yield from self._undoings(code)
        if free:
            yield from guesses.widened(code, self._raw_parts, self._runner.rules.max_layers)
            yield from islice(self._hints(code), self._hint_count)

    def _twins(self, code: str) -> Iterator[Inputs]:
        """Shapes just as hard: turned ones, and rearranged ones that a machine may put back."""
        steps = (self._runner.step(action, (code,)) for action in self._rearrangers)
        images = (made for step in steps for made in step.outputs if made)
        rearranged = (made for made in images if sorted(made) == sorted(code))
        yield from ((twin,) for twin in chain(guesses.turned(code), rearranged) if twin != code)

    def _confirmed(self, code: str, hints: int | None) -> Iterable[_Way]:
        """The guesses that a step bears out: twins for None, and otherwise with so many hints."""
        if (ways := self._ways.get((code, hints))) is None:
            guessed = self._twins(code) if hints is None else self._guesses(code, free=hints > 0)
            steps = filter(None, (self._runner.step_to(code, inputs) for inputs in guessed))
            found = ((self._sets.single(step), step.inputs, _widens(step, code)) for step in steps)
            if self._beam == _HASTY:
                return found
            ways = self._ways[code, hints] = list(dict.fromkeys(found))
        return ways


def _widens(step: Step, code: str) -> bool:
    return len(step.inputs) == 1 and step.inputs[0].count("-") < code.count("-")
