"""The graph of subgoals: all that a target may be made from, in every turn, down to the sources.

The turns of a subgoal are its *forms*, and each has a number. The reverse rules are applied to one
form only. A reduction then gives an *edge* for each turn, and those are one *family*. Rotators join
the forms of a subgoal. A half cannot be turned, since the blade is fixed, but it can change sides.

The goal `CrCr----` has four forms. The reduction "`paint r` on `CuCu----`" adds the four forms of
that shape, and a family of four edges. The reduction "cut" has the half `CrCr` as its input, so it
gives only two edges: one for the east and one for the west.

The rules form cycles by design, as from a half to a wider shape and back. So nothing is solved
while the graph grows.
"""

from collections import deque
from itertools import product
from typing import NamedTuple

from shapex_solver.engine.budget import Budget
from shapex_solver.engine.recipe import Wire
from shapex_solver.games.shapez2.half_rules import HalfRules
from shapex_solver.games.shapez2.reverse_rules import Materials, Reduction
from shapex_solver.games.shapez2.rings import height, turned
from shapex_solver.games.shapez2.shape_rules import ShapeRules
from shapex_solver.games.shapez2.subgoals import OPEN, Subgoal, fits

NOTHING = -1
"""The other input of an edge that has only one."""
_WORK_OF_THE_RULES, _WORK_OF_A_FORM = 40, 5


class Edge(NamedTuple):
    """A reduction in one turn, from the numbers of subgoals. All its turns have one `family`.

    One edge without inputs stands for all the rotators between the turns of a subgoal.
    """

    family: int
    machine: str | None
    setting: str | None
    inputs: tuple[int, ...]


class SubgoalGraph:
    def __init__(self, materials: Materials, turns: tuple[int, ...], budget: Budget) -> None:
        """`turns` are those that a rotator can make."""
        self.subgoals: list[Subgoal] = []
        self.turned: list[list[int]] = []
        """For each subgoal, itself turned by 0, 1, 2 and so on. A half can only change sides."""
        self.sources: dict[int, Wire] = {}
        """For each subgoal that a source fits, that source."""
        self.edges: list[Edge] = []
        self.users: list[list[tuple[int, int, int]]] = []
        """For each subgoal, the edges that take it: each one's number, output and other input."""
        self._materials = materials
        self._tallest_source = max(map(height, materials.sources))
        self.turns = turns
        self._budget = budget
        self._shape_rules, self._half_rules = ShapeRules(materials), HalfRules(materials)
        self._numbers: dict[Subgoal, int] = {}
        self._reductions: set[Reduction] = set()
        self._new: deque[Subgoal] = deque()
        """Those that no rule has seen yet."""
        self._without_shortcuts: deque[Subgoal] = deque()
        """Those that only the sure rules have seen."""

    def number(self, subgoal: Subgoal) -> int:
        """A subgoal's number. A new one is added with all its forms, for `grow` to reduce."""
        if subgoal not in self._numbers:
            self._add_subgoal(subgoal)
        return self._numbers[subgoal]

    def rotator(self, start: int, end: int) -> Edge:
        """The edge from a subgoal to a turn of it."""
        turns = next(turns for turns in self.turns if self.turned[start][turns] == end)
        return Edge(NOTHING, "rotate", str(turns), (start,))

    def grow(self, shortcuts: int) -> None:
        """Follow the shortcuts of so many more subgoals, and the sure reductions of all."""
        while self._new or (shortcuts and self._without_shortcuts):
            if is_shortcut := bool(shortcuts and self._without_shortcuts):
                shortcuts -= 1
                subgoal = self._without_shortcuts.popleft()
            else:
                subgoal = self._new.popleft()
                self._without_shortcuts.append(subgoal)
            rules = self._half_rules if OPEN in subgoal else self._shape_rules
            self._budget.charge(_WORK_OF_THE_RULES)
            for reduction in (rules.shortcuts if is_shortcut else rules.sure_reductions)(subgoal):
                self._add_reduction(reduction)

    def _add_subgoal(self, subgoal: Subgoal) -> None:
        """Number its forms, and fill in `turned` for each.

        `RuCuRuCu` has two forms, say 7 and 8. Its `ring` is [7, 8, 7, 8], and so is `turned[7]`,
        while `turned[8]` is [8, 7, 8, 7]. A half has the ring [7, 7, 8, 8], read at 0 and 2 only.
        """
        width, first = len(subgoal), len(self.subgoals)
        step = width // 2 if OPEN in subgoal else 1
        forms = list(dict.fromkeys([turned(subgoal, turns) for turns in range(0, width, step)]))
        numbers = range(first, first + len(forms))
        self._budget.charge(_WORK_OF_A_FORM * len(forms))
        self.subgoals += forms
        self._numbers.update(zip(forms, numbers, strict=True))
        # The first form in each turn. That of any other form is the same list, from further on.
        ring = [numbers[turns // step % len(forms)] for turns in range(width)]
        turnings = [ring[start:] + ring[:start] for start in range(0, len(forms) * step, step)]
        self.turned += turnings
        self._add_rotators(turnings, () if OPEN in subgoal else self.turns)
        if not self._find_sources(numbers):  # The rules expect a half in the east.
            self._new.append(forms[-1] if subgoal[0] == OPEN else subgoal)

    def _add_rotators(self, turnings: list[list[int]], turns: tuple[int, ...]) -> None:
        """The first users of each form of a new subgoal. They all share one edge."""
        number = len(self.edges)
        self.edges.append(Edge(number, "rotate", None, ()))
        self.users += [[(number, each[turn], NOTHING) for turn in turns] for each in turnings]

    def _find_sources(self, numbers: range) -> bool:
        """Note the sources that fit these forms of a subgoal, and tell whether there is any."""
        if height(self.subgoals[numbers[0]]) > self._tallest_source:
            return False
        for number, (source, wire) in product(numbers, self._materials.sources.items()):
            if fits(self.subgoals[number], source):
                self.sources.setdefault(number, wire)
        return not self.sources.keys().isdisjoint(numbers)

    def _add_reduction(self, reduction: Reduction) -> None:
        if reduction in self._reductions:
            return
        self._reductions.add(reduction)
        # A reduction that involves a half holds only as it stands, and turned by half.
        has_blade = OPEN in reduction.output or OPEN in reduction.inputs[0]
        step = len(reduction.output) // 2 if has_blade else 1
        subgoals = reduction.output, *reduction.inputs
        outputs, *inputs_by_place = [self.turned[self.number(each)][::step] for each in subgoals]
        inputs_by_turn = zip(*inputs_by_place, strict=True)
        family = len(self.edges)
        self._budget.charge(_WORK_OF_A_FORM * len(outputs))
        for output, inputs in dict.fromkeys(zip(outputs, inputs_by_turn, strict=True)):
            if output not in inputs:
                self._add_edge(output, Edge(family, reduction.machine, reduction.color, inputs))

    def _add_edge(self, output: int, edge: Edge) -> None:
        number, first = len(self.edges), edge.inputs[0]
        self.edges.append(edge)
        if len(edge.inputs) == 1:
            self.users[first].append((number, output, NOTHING))
        else:
            self.users[first].append((number, output, second := edge.inputs[1]))
            self.users[second].append((number, output, first))
