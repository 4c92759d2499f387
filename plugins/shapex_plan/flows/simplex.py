"""A linear programme: the cheapest runs of some processes, such that every item's demand is met.

A *column* is a process, with its cost and what one run adds to each item; an input counts as less
than nothing. Each item also has a free column that throws it away. The *basis* has as many columns
as there are items. Only they run, and their runs are those that balance every item exactly.

This is the revised dual simplex method. It starts from the basis that only throws away, where a
demand shows as runs below zero. Each *pivot* takes such a column out of the basis, and brings in
the cheapest that can make up for it. The *reduced cost* of a column is its cost, less what it is
worth at the prices that the basis implies. None is ever below zero, so once no runs are either,
the answer is the cheapest. A pivot looks only at the columns that touch the items in question.

A cutter gives both halves, and a rotator turns the west into the east:

>>> programme = Programme([("east", Fraction(1))])
>>> programme.add("cut", 4, {"west": 1, "east": 1})
>>> programme.add("turn", 1, {"west": -1, "east": 1})
>>> programme.solve(most_work=1000), programme.runs()
(True, {'cut': Fraction(1, 2), 'turn': Fraction(1, 2)})
>>> programme.ban("turn")
>>> programme.solve(most_work=1000), programme.runs()
(True, {'cut': Fraction(1, 1)})

The sums are of floats, for speed. They are added one by one in a fixed order, and never by `sum`,
which differs between Pythons. So every computer takes the same pivots.
"""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from fractions import Fraction
from math import inf
from typing import Generic, Self, TypeVar

P = TypeVar("P", bound=Hashable)
_ZERO = 1e-9
"""Anything smaller is an error of rounding."""
_LARGEST_DENOMINATOR = 10_000
_WORK_OF_A_PIVOT = 10


class Programme(Generic[P]):
    """Columns are numbered. Items and the *places* in the basis share one other numbering."""

    def __init__(self, demand: Iterable[tuple[Hashable, Fraction]]) -> None:
        self.work = 0
        """Done so far, in about microseconds."""
        self._items: dict[Hashable, int] = {}
        self._processes: list[P | None] = []
        self._numbers: dict[P, int] = {}
        self._columns: list[dict[int, int]] = []
        self._touching: list[list[tuple[int, int]]] = []
        """For each item, the columns that have it, and how much."""
        self._reduced: list[float] = []
        self._banned: set[int] = set()
        self._basis: list[int] = []
        self._inverse: list[dict[int, float]] = []
        """For each item, the runs at each place that would give one more of it."""
        self._demand = {self._item(item): amount for item, amount in demand}
        self._runs = {place: -float(amount) for place, amount in self._demand.items()}
        """By place, unless they are zero."""

    def add(self, process: P, cost: float, amounts: Mapping[Hashable, int]) -> None:
        """Add a process. That must come before the first `solve`."""
        column = {self._item(item): amount for item, amount in amounts.items()}
        self._add_column(process, cost, column)

    def ban(self, process: P) -> None:
        """Let the next `solve` do without a process."""
        self._banned.add(self._numbers[process])

    def waste(self, process: P, item: Hashable, successor: P) -> None:
        """Replace a process with one that is the same, but makes one of this item less."""
        old, row = self._numbers[process], self._items[item]
        price = self._reduced[self._touching[row][0][0]]  # That of throwing one away.
        amounts = self._columns[old] | {row: self._columns[old].get(row, 0) - 1}
        self._banned.add(old)
        self._add_column(successor, self._reduced[old] + price, amounts)

    def solve(self, most_work: float) -> bool:
        """Pivot until the runs are the cheapest. False if there are none, or the work is done."""
        while self.work < most_work:
            leaving, worst = None, _ZERO
            for place, runs in self._runs.items():
                if (fault := abs(runs) if self._basis[place] in self._banned else -runs) > worst:
                    leaving, worst = place, fault
            if leaving is None:
                return True
            if not self._pivot(leaving):
                break
        return False

    def runs(self) -> dict[P, Fraction]:
        """Those of each process that runs. They are exact, unless a fraction is very awkward."""
        runs: dict[P, Fraction] = {}
        for item, amount in self._demand.items():
            for place, share in self._inverse[item].items():
                if (process := self._processes[self._basis[place]]) is not None:
                    exact = Fraction(share).limit_denominator(_LARGEST_DENOMINATOR)
                    runs[process] = runs.get(process, 0) + exact * amount
        return {
            each: runs[each] for each in sorted(runs, key=self._numbers.__getitem__) if runs[each]
        }

    def fork(self) -> Self:
        """A copy that goes on from here."""
        other = copy(self)
        for name in "_processes", "_numbers", "_columns", "_reduced", "_banned", "_basis", "_runs":
            setattr(other, name, getattr(self, name).copy())
        other._touching = self._touching.copy()
        other._inverse = list(map(dict, self._inverse))
        other.work += len(self._inverse) // 3
        return other

    def _item(self, item: Hashable) -> int:
        if item not in self._items:
            number = self._items[item] = len(self._items)
            self._touching.append([])
            self._basis.append(len(self._columns))
            self._inverse.append({number: -1})
            self._add_column(None, 0, {number: -1})
        return self._items[item]

    def _add_column(self, process: P | None, reduced: float, amounts: dict[int, int]) -> None:
        for item, amount in amounts.items():  # A new list, since a fork shares the old one.
            self._touching[item] = [*self._touching[item], (len(self._columns), amount)]
        if process is not None:
            self._numbers[process] = len(self._columns)
        self._processes.append(process)
        self._columns.append(amounts)
        self._reduced.append(reduced)

    def _pivot(self, leaving: int) -> bool:
        """Put another column in this place of the basis. False if none can make up for it."""
        row = {item: runs[leaving] for item, runs in enumerate(self._inverse) if leaving in runs}
        # By column, how many runs in the leaving place one of its own runs stands for.
        effects: dict[int, float] = {}
        for item, share in row.items():
            for column, amount in self._touching[item]:
                effects[column] = effects.get(column, 0) + share * amount
        entering, least, sign = None, inf, 1 if self._runs[leaving] > 0 else -1
        for column, effect in effects.items():
            helps = effect * sign > _ZERO and column not in self._banned
            if helps and (ratio := self._reduced[column] / (effect * sign)) < least - _ZERO:
                entering, least = column, ratio
        if entering is None:
            return False
        for column, effect in effects.items():
            self._reduced[column] -= least * sign * effect
        # By place, how the runs change for each run that the leaving column gives up.
        change: dict[int, float] = {}
        for item, amount in self._columns[entering].items():
            _add(change, self._inverse[item], -amount / effects[entering])
        change[leaving] = 1 / effects[entering] - 1
        for runs in *(self._inverse[item] for item in row), self._runs:
            _add(runs, change, runs[leaving])
        self._basis[leaving] = entering
        looked_at = len(self._inverse) // 6 + 3 * len(effects) + len(row) * len(change)
        self.work += _WORK_OF_A_PIVOT + (looked_at + len(self._runs)) // 4
        return True


def _add(total: dict[int, float], more: Mapping[int, float], times: float) -> None:
    for place, amount in more.items():
        if -_ZERO < (new := total.get(place, 0) + amount * times) < _ZERO:
            total.pop(place, None)
        else:
            total[place] = new
