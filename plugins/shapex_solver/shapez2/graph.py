"""The graph of wants: all that a target may be made from, in every turn, down to the sources.

The rules form cycles by design, as from a half to a wider shape and back. So nothing is solved
while the graph grows.
"""

from collections import deque
from itertools import product
from typing import NamedTuple

from shapex_solver.budget import Budget
from shapex_solver.recipe import Wire
from shapex_solver.shapez2.halves import HalfRules
from shapex_solver.shapez2.physics import height, turned
from shapex_solver.shapez2.shapes import ShapeRules
from shapex_solver.shapez2.wants import OPEN, Want, fits
from shapex_solver.shapez2.ways import Means, Way

NOTHING = -1
"""The other input of an edge that has only one."""


class Edge(NamedTuple):
    """A way in one turn, from the numbers of wants. All its turns have one `family`.

    One edge without inputs stands for all the rotators between the turns of a want.
    """

    family: int
    machine: str | None
    setting: str | None
    inputs: tuple[int, ...]


class Graph:
    def __init__(self, means: Means, turns: tuple[int, ...], budget: Budget) -> None:
        """`turns` are those that a rotator can make."""
        self.wants: list[Want] = []
        self.turned: list[list[int]] = []
        """For each want, itself turned by 0, 1, 2 and so on. A half can only change sides."""
        self.sources: dict[int, Wire] = {}
        self.edges: list[Edge] = []
        self.users: list[list[tuple[int, int, int]]] = []
        """For each want, the edges that take it: each one's number, output and other input."""
        self._means = means
        self._tallest_source = max(map(height, means.sources))
        self._turns = turns
        self._budget = budget
        self._rules = ShapeRules(means), HalfRules(means)
        self._numbers: dict[Want, int] = {}
        self._ways: set[Way] = set()
        self._new: deque[Want] = deque()
        self._without_shortcuts: deque[Want] = deque()

    def number(self, want: Want) -> int:
        if want not in self._numbers:
            self._add_want(want)
        return self._numbers[want]

    def rotator(self, start: int, end: int) -> Edge:
        """The edge from a want to a turn of it."""
        turns = next(turns for turns in self._turns if self.turned[start][turns] == end)
        return Edge(NOTHING, "rotate", str(turns), (start,))

    def grow(self, shortcuts: int) -> None:
        """Follow the shortcuts of so many more wants, and the sure ways of all."""
        while self._new or (shortcuts and self._without_shortcuts):
            if shortcuts and self._without_shortcuts:
                shortcuts -= 1
                want = self._without_shortcuts.popleft()
                ways = self._rules[OPEN in want].shortcuts(want)
            else:
                want = self._new.popleft()
                self._without_shortcuts.append(want)
                ways = self._rules[OPEN in want].sure_ways(want)
            self._budget.charge(40)
            for way in ways:
                self._add_way(way)

    def _add_want(self, want: Want) -> None:
        width, first = len(want), len(self.wants)
        step = width // 2 if OPEN in want else 1
        forms = list(dict.fromkeys([turned(want, turns) for turns in range(0, width, step)]))
        numbers = range(first, first + len(forms))
        self._budget.charge(5 * len(forms))
        self.wants += forms
        self._numbers.update(zip(forms, numbers, strict=True))
        # The first form in each turn. That of any other form is the same list, from further on.
        ring = [numbers[turns // step % len(forms)] for turns in range(width)]
        turnings = [ring[start:] + ring[:start] for start in range(0, len(forms) * step, step)]
        self.turned += turnings
        self._add_rotators(turnings, () if OPEN in want else self._turns)
        if not self._find_sources(numbers):
            self._new.append(forms[-1] if want[0] == OPEN else want)

    def _add_rotators(self, turnings: list[list[int]], turns: tuple[int, ...]) -> None:
        """The first users of each form of a new want. They all share one edge."""
        number = len(self.edges)
        self.edges.append(Edge(number, "rotate", None, ()))
        self.users += [[(number, each[turn], NOTHING) for turn in turns] for each in turnings]

    def _find_sources(self, numbers: range) -> bool:
        """Note the sources that fit these forms of a want, and tell whether there is any."""
        if height(self.wants[numbers[0]]) > self._tallest_source:
            return False
        for number, (source, wire) in product(numbers, self._means.sources.items()):
            if fits(self.wants[number], source):
                self.sources.setdefault(number, wire)
        return not self.sources.keys().isdisjoint(numbers)

    def _add_way(self, way: Way) -> None:
        if way in self._ways:
            return
        self._ways.add(way)
        has_blade = OPEN in way.output or OPEN in way.inputs[0]
        step = len(way.output) // 2 if has_blade else 1
        outputs = self.turned[self.number(way.output)][::step]
        inputs_by_turn = zip(
            *[self.turned[self.number(w)][::step] for w in way.inputs], strict=True
        )
        family = len(self.edges)
        self._budget.charge(5 * len(outputs))
        for output, inputs in dict.fromkeys(zip(outputs, inputs_by_turn, strict=True)):
            if output not in inputs:
                self._add_edge(output, Edge(family, way.machine, way.color, inputs))

    def _add_edge(self, output: int, edge: Edge) -> None:
        number, first = len(self.edges), edge.inputs[0]
        self.edges.append(edge)
        if len(edge.inputs) == 1:
            self.users[first].append((number, output, NOTHING))
        else:
            self.users[first].append((number, output, second := edge.inputs[1]))
            self.users[second].append((number, output, first))
