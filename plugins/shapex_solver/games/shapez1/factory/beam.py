"""A beam search, from the goal back to the sources, over the products that are still needed.

A state has the *needs*, which are products that something takes and nothing makes yet, one for each
item. A *decision* picks a process for the first need, and replaces that need by the process's
inputs. Sources are free, and so are no needs. With no need left, the decisions are an *outline*.

States are compared by their *estimate*: what is spent, plus the price of each need. Only the best
few go on, as many as the beam is wide. For `CrCrCuCu`, the first state has the estimate 23:

    stack CrCr---- and ----CuCu       spent 8       needs CrCr----, CuCu----     estimate 23
    paint CuCu----                    spent 14      needs CuCu----, CuCu----     estimate 23
    cut CuCuCuCu, a joint for both    spent 18.75   needs nothing                estimate 18.75
"""

from collections.abc import Callable, Iterator
from heapq import nsmallest
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from shapex_solver.games.shapez1.factory.joining import Group, Joiner
from shapex_solver.games.shapez1.factory.products import Process, Product

_SLACK = 3
"""The buildings by which a state may look dearer than the best outline, and still go on. Rotators
are only guessed at, so it may turn out cheaper. More slack is slower."""
_rank = attrgetter("rank")


class Decision(NamedTuple):
    """A process, and the needs that it meets."""

    process: Process
    makes: Group


Outline = tuple[Decision, ...]
"""Each decision comes after those that need what it makes, so the first makes the goal."""
_State = tuple[float, float, Group, Outline]
"""The estimate, what is spent, the needs in order of rank, and the decisions so far."""


class Beam:
    def __init__(self, goal: Product) -> None:
        self.was_crowded = False
        """Whether the last run had to drop states, so that a wider one might do better."""
        self._goal = goal
        self._best = inf
        """The cost of the cheapest outline, in this run or an earlier one."""

    def run(self, width: int, joiner: Joiner | None, tick: Callable[[], None]) -> list[Outline]:
        """Outlines, the cheapest first. `tick` is called for each state, and may raise to stop."""
        states: list[_State] = [(self._goal.price, 0, (self._goal,), ())]
        least_spent: dict[Group, float] = {}  # Of two states with equal needs, one is enough.
        finished: list[_State] = []
        self.was_crowded = False
        while states:
            following: dict[Group, _State] = {}
            for state in states:
                tick()
                for successor in self._successors(state, joiner):
                    _, spent, needs, _ = successor
                    if not needs:
                        finished.append(successor)
                        self._best = min(self._best, spent)
                    elif spent < least_spent.get(needs, inf):
                        least_spent[needs], following[needs] = spent, successor
            self.was_crowded |= len(following) > width
            states = nsmallest(width, following.values(), key=itemgetter(0))
        return [outline for *_, outline in sorted(finished, key=itemgetter(1))]

    def _successors(self, state: _State, joiner: Joiner | None) -> Iterator[_State]:
        estimate, spent, (first, *rest), outline = state
        # Each process for the first need, with the other needs that it meets as well.
        options: list[tuple[Process, Group]] = [(each, ()) for each in first.processes.values()]
        if joiner and first.halves:
            options += joiner.joints(first, rest)
        for process, also in options:
            total = estimate + process.price - first.price - sum([each.price for each in also])
            paid = spent + process.cost
            # The estimate knows no sharing, but that hardly ever saves half of what is left to pay.
            if (paid + total) / 2 < self._best + _SLACK:
                needs = rest + [product for product in process.inputs if product.price]
                for product in also:
                    needs.remove(product)
                needs.sort(key=_rank)
                yield total, paid, tuple(needs), (*outline, Decision(process, (first, *also)))
