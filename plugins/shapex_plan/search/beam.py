"""A beam search, from the goal back to the sources, over the items that are still wanted."""

from collections.abc import Callable, Iterator
from heapq import nsmallest
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from shapex_plan.search.joining import Joiner
from shapex_plan.search.wants import Move, Want

_SLACK = 3
"""Rotators are only guessed at, so a plan that looks a little dearer may turn out cheaper."""
_rank = attrgetter("rank")


class Choice(NamedTuple):
    """A move, and the wants that it meets."""

    move: Move
    makes: tuple[Want, ...]


Choices = tuple[Choice, ...]
"""Each comes after those that asked for what it makes."""
_Open = tuple[Want, ...]
_State = tuple[float, float, _Open, Choices]
"""The likely total, what is spent, the open wants in order of rank, and the choices so far."""


class Beam:
    def __init__(self, goal: Want) -> None:
        self.was_crowded = False
        """Whether the last run had to drop states, so that a wider one might do better."""
        self._goal = goal
        self._best = inf

    def run(self, width: int, joiner: Joiner | None, tick: Callable[[], None]) -> list[Choices]:
        """Complete plans, the cheapest first. Each starts with the step that makes the goal."""
        states: list[_State] = [(self._goal.price, 0, (self._goal,), ())]
        least_spent: dict[_Open, float] = {}
        finished: list[_State] = []
        self.was_crowded = False
        while states:
            following: dict[_Open, _State] = {}
            for state in states:
                tick()
                for successor in self._successors(state, joiner):
                    _, spent, wants, _ = successor
                    if not wants:
                        finished.append(successor)
                        self._best = min(self._best, spent)
                    elif spent < least_spent.get(wants, inf):
                        least_spent[wants], following[wants] = spent, successor
            self.was_crowded |= len(following) > width
            states = nsmallest(width, following.values(), key=itemgetter(0))
        return [choices for *_, choices in sorted(finished, key=itemgetter(1))]

    def _successors(self, state: _State, joiner: Joiner | None) -> Iterator[_State]:
        likely, spent, (first, *rest), choices = state
        options: list[tuple[Move, _Open]] = [(move, ()) for move in first.moves.values()]
        if joiner and first.halves:
            options += joiner.joints(first, rest)
        for move, others in options:
            total = likely + move.price - first.price - sum([other.price for other in others])
            paid = spent + move.cost
            # Sharing hardly ever more than halves what is still to pay.
            if (paid + total) / 2 < self._best + _SLACK:
                wants = rest + [want for want in move.inputs if want.price]
                for other in others:
                    wants.remove(other)
                wants.sort(key=_rank)
                yield total, paid, tuple(wants), (*choices, Choice(move, (first, *others)))
