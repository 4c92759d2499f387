"""The graph of wants: all that a target may be made from, in every turn, down to the sources.

The rules form cycles by design, as from a half to a wider shape and back. So nothing is solved
while the graph grows.
"""

from collections import deque
from typing import NamedTuple

from shapex_solver.budget import Budget
from shapex_solver.recipe import Wire
from shapex_solver.shapez2.halves import HalfRules
from shapex_solver.shapez2.physics import turned
from shapex_solver.shapez2.shapes import ShapeRules
from shapex_solver.shapez2.wants import OPEN, Want, fits
from shapex_solver.shapez2.ways import Means, Way


class Edge(NamedTuple):
    """A way in one turn, between the numbers of wants. All its turns have one `family`."""

    family: int
    machine: str | None
    setting: str | None
    output: int
    inputs: tuple[int, ...]


class Graph:
    def __init__(self, means: Means, turns: tuple[int, ...], budget: Budget) -> None:
        """`turns` are those that a rotator can make."""
        self.wants: list[Want] = []
        self.turned: list[list[int]] = []
        """For each want, itself turned by 0, 1, 2 and so on. A half can only change sides."""
        self.sources: dict[int, Wire] = {}
        self.edges: list[Edge] = []
        self.users: list[list[int]] = []
        """For each want, the edges that take it."""
        self._means = means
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
        forms = list(dict.fromkeys(turned(want, turns) for turns in range(0, width, step)))
        self.wants += forms
        for at, form in enumerate(forms):
            self._numbers[form] = first + at
            self.turned.append(
                [first + (at + turns // step) % len(forms) for turns in range(width)]
            )
            self.users.append([])
            for source, wire in self._means.sources.items():
                if fits(form, source):
                    self.sources.setdefault(first + at, wire)
        self._budget.charge(12 * len(forms))
        if OPEN not in want:
            for number in range(first, len(self.wants)):
                for turns in self._turns:
                    output = self.turned[number][turns]
                    self._add_edge(Edge(len(self.edges), "rotate", str(turns), output, (number,)))
        if not any(number in self.sources for number in range(first, len(self.wants))):
            self._new.append(forms[-1] if want[0] == OPEN else want)

    def _add_way(self, way: Way) -> None:
        if way in self._ways:
            return
        self._ways.add(way)
        width, family = len(way.output), len(self.edges)
        wants = [self.turned[self.number(want)] for want in (way.output, *way.inputs)]
        has_blade = OPEN in way.output or OPEN in way.inputs[0]
        turns = range(0, width, width // 2 if has_blade else 1)
        for output, *inputs in dict.fromkeys(tuple([each[t] for each in wants]) for t in turns):
            self._add_edge(Edge(family, way.machine, way.color, output, tuple(inputs)))

    def _add_edge(self, edge: Edge) -> None:
        if edge.output not in edge.inputs:
            self._budget.charge(5)
            for number in edge.inputs:
                self.users[number].append(len(self.edges))
            self.edges.append(edge)
