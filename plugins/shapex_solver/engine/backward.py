"""Finds short recipes backwards: guess a shape's inputs, check the guess, and solve those in turn.

A *guess* is some shapes that a shape may have been made from (`guesses.py`). It is *confirmed* if
an action on them really gives the shape, and that step is then a *last step*. The guessing ends at
*pieces*, whose recipes are known (`pieces.py`). For `CrCr----:RuRuRuRu`:

    guess (CrCr----, RuRuRuRu)    `stack` confirms it
        CrCr----                  a piece, from `cut` and `paint r`
        RuRuRuRu                  a source

A recipe is the union of its last step and its inputs' recipes, so shared work is free. The input
recipes that share most need not be the shortest, so the best few are kept for each shape: a *beam*.

The search ends because most guesses are simpler than their shape. Two flags ration the others:

- `may_grow` allows *hints*, which are no simpler, and *widened* shapes, which have more parts. It
  is off for all that lies below a widened shape.
- `twins` allows a *twin*, which has the same parts in other places. It is off for the twin itself.

The search runs in *rounds*, each with its own beam and number of hints.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from math import fsum, inf
from operator import itemgetter

from shapex_solver.engine import guesses
from shapex_solver.engine.attempt import WORK_OF_WIRING_A_STEP, Attempt
from shapex_solver.engine.pieces import cut_up
from shapex_solver.engine.recipe import Recipe, in_fixed_order, price_of, wire_up
from shapex_solver.engine.runner import Inputs, Step

Guesser = Callable[[str], Iterable[Inputs]]
_Bits = int
"""A recipe with a bit for each step, because recipes are united by the million."""
_LastStep = tuple[_Bits, Inputs, bool]
"""The step, its inputs, and whether they are a widened shape."""

# For each round, the beam and the number of hints to follow. Wider is slower, and finds more
# sharing. The last pair serves for all later rounds.
_ROUNDS = (1, 1), (3, 1), (6, 1), (1, 2), (6, 2), (12, 2), (3, 4), (12, 4)
# In place of a beam, before the first round: take the first recipe, and compare none.
_FIRST_WILL_DO = 0
# The rounds that may pass without a gain.
_PATIENCE = 8
# Each round favours this share of the best recipe's steps, by taking so much off the price of each.
# The rest of the recipe then grows around them. More of either keeps closer to the best recipe.
_FAVOURED_SHARE, _DISCOUNT = 0.7, 0.4
_WORK_OF_A_SHAPE = 12


class BackwardSearch:
    """`hints`, `simpler` and `ready` are the strategy's methods of those names."""

    def __init__(
        self,
        attempt: Attempt,
        sources: Sequence[str],
        hints: Guesser,
        simpler: Guesser,
        ready: Callable[[str], Iterable[Recipe]],
    ) -> None:
        self._attempt = attempt
        self._runner = attempt.runner
        self._sources = sources
        self._hints = hints
        self._simpler = simpler
        self._ready = ready
        self._raw_parts = guesses.raw_parts(sources, attempt.toolset.paints)
        self._rearrangers = [
            action
            for action in attempt.runner.actions.get(1, ())
            if not action.paints and action.machine not in attempt.toolset.known
        ]
        self._pieces: dict[str, list[Recipe]] = {}
        self._confirmed: dict[tuple[str, int | None], list[_LastStep]] = {}
        self._bits: dict[Step, _Bits] = {}
        self._steps: list[Step] = []
        """By the position of their bits."""
        # These change from round to round.
        self._beam, self._hint_count = _FIRST_WILL_DO, 1
        self._favoured: _Bits = 0
        self._solved: dict[tuple[str, bool, bool], list[_Bits]] = {}

    def rounds(self) -> Iterator[Recipe]:
        """Yield the first recipe that turns up, then the best after each round while they help."""
        self._pieces = cut_up(self._runner, self._sources, painted=False)
        yield from map(self._unpack, self._solve(self._attempt.target, may_grow=True))
        self._pieces = cut_up(self._runner, self._sources, painted=True)
        dice = random.Random(0)
        best: Recipe | None = None
        best_price, last_gain = inf, 0
        for number in count():
            self._beam, self._hint_count = _ROUNDS[min(number, len(_ROUNDS) - 1)]
            self._solved = {}
            favoured = (s for s in in_fixed_order(best or ()) if dice.random() < _FAVOURED_SHARE)
            self._favoured = self._pack(favoured)
            priced = (
                (self._pricer(goal)(recipe), recipe)
                for goal in self._attempt.goals
                for recipe in self._solve(goal, may_grow=True)
            )
            price, found = min(priced, key=itemgetter(0), default=(inf, None))
            if found is None or number - last_gain > _PATIENCE:
                return
            if price < best_price:
                last_gain = number
            if best is None or price <= best_price:  # An equal recipe gives the next round variety.
                best, best_price = self._unpack(found), price
            yield best

    def _solve(self, code: str, may_grow: bool, twins: bool = True) -> list[_Bits]:
        """The beam of a shape: its best recipes in this round."""
        key = code, may_grow, twins
        if (beam := self._solved.get(key)) is None:
            self._runner.budget.spend(_WORK_OF_A_SHAPE)
            self._solved[key] = []  # A shape cannot be an ingredient of itself.
            found = chain.from_iterable(self._recipes(code, may_grow, twins))
            is_first = self._beam == _FIRST_WILL_DO
            beam = self._solved[key] = [*islice(found, 1)] if is_first else self._best(code, found)
        return beam

    def _recipes(self, code: str, may_grow: bool, twins: bool) -> Iterator[list[_Bits]]:
        """Recipes for a shape, in a list for each last step."""
        if code in self._pieces:
            yield list(map(self._pack, self._pieces[code]))
        elif twins:
            yield list(map(self._pack, self._ready(code)))
            yield self._solve(code, may_grow, twins=False)
            for last, (twin,), _ in self._last_steps(code, hints=None):
                yield [last | recipe for recipe in self._solve(twin, may_grow, twins=False)]
        else:
            for last, inputs, is_widened in self._last_steps(code, self._hint_count * may_grow):
                recipes = [last]
                for each in inputs:
                    beam = self._solve(each, may_grow and not is_widened)
                    recipes = [recipe | more for recipe in recipes for more in beam]
                yield recipes

    def _best(self, code: str, found: Iterable[_Bits]) -> list[_Bits]:
        recipes = list(dict.fromkeys(found))
        self._runner.budget.spend(len(recipes))
        if len(recipes) > 1:
            price, favoured = self._pricer(code), self._favoured
            recipes.sort(key=lambda each: price(each) - _DISCOUNT * (each & favoured).bit_count())
        return recipes[: self._beam]

    def _pricer(self, code: str) -> Callable[[_Bits], float]:
        """Where all steps cost alike, counting the bits is enough, and far quicker."""
        cost = self._attempt.cost
        return partial(self._price, code) if cost.prices or cost.uses_up else int.bit_count

    def _price(self, code: str, recipe: _Bits) -> float:
        attempt, steps = self._attempt, self._unpack(recipe)
        if not attempt.cost.uses_up:
            attempt.budget.spend(len(steps))
            return fsum([attempt.cost.price(step.action.machine) for step in steps])
        attempt.budget.spend(WORK_OF_WIRING_A_STEP * len(steps))
        return price_of(wire_up(steps, attempt.ground)[code], attempt.cost)

    def _last_steps(self, code: str, hints: int | None) -> Iterable[_LastStep]:
        """The confirmed guesses: twins if `hints` is None, and otherwise with so many hints."""
        if (confirmed := self._confirmed.get((code, hints))) is None:
            guessed = self._twins(code) if hints is None else self._guesses(code, hints)
            steps = filter(None, (self._runner.step_to(code, inputs) for inputs in guessed))
            found = ((self._bit(step), step.inputs, _is_widened(step, code)) for step in steps)
            if self._beam == _FIRST_WILL_DO:
                return found  # Lazily, since the first that works ends the search.
            confirmed = self._confirmed[code, hints] = list(dict.fromkeys(found))
        return confirmed

    def _guesses(self, code: str, hints: int) -> Iterator[Inputs]:
        yield from guesses.simpler(code, self._raw_parts)
        yield from self._simpler(code)
        if hints:
            yield from guesses.widened(code, self._raw_parts, self._attempt.rules.max_layers)
            yield from islice(self._hints(code), hints)
            if ":" in code and not self._attempt.knows_all:
                yield from guesses.scaffolded(code, self._raw_parts)

    def _twins(self, code: str) -> Iterator[Inputs]:
        """The shape's turns, and what an unknown machine rearranges it to and so may put back."""
        steps = (self._runner.step(action, (code,)) for action in self._rearrangers)
        images = (made for step in steps for made in step.outputs if made)
        rearranged = (made for made in images if sorted(made) == sorted(code))
        yield from ((twin,) for twin in chain(guesses.turned(code), rearranged) if twin != code)

    def _bit(self, step: Step) -> _Bits:
        if step not in self._bits:
            self._bits[step] = 1 << len(self._steps)
            self._steps.append(step)
        return self._bits[step]

    def _pack(self, steps: Iterable[Step]) -> _Bits:
        """The steps must all differ."""
        return sum(map(self._bit, steps))

    def _unpack(self, bits: _Bits) -> Recipe:
        steps = []
        while bits:
            steps.append(self._steps[top := bits.bit_length() - 1])
            bits ^= 1 << top
        return frozenset(steps)


def _is_widened(step: Step, code: str) -> bool:
    """Whether the step's one input has fewer gaps than the shape that it makes."""
    return len(step.inputs) == 1 and step.inputs[0].count("-") < code.count("-")
