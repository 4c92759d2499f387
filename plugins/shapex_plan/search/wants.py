"""Wants, which are shapes up to rotation, with the moves that make them and their prices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf

from shapex_core import Shape
from shapex_plan.search.columns import eastern_halves, forms_of
from shapex_plan.search.machines import CUTTERS, Machines, Use
from shapex_plan.search.unmaking import Unmaker

_TURNING = 0.5
"""What a cut is taken to cost in rotators."""


class Move:
    """A step up to rotation. Its `uses` differ only in how their shapes are turned."""

    __slots__ = ("cost", "inputs", "uses")

    def __init__(self, cost: float, inputs: tuple[Want, ...]) -> None:
        self.cost = cost
        self.inputs = inputs
        self.uses: list[Use] = []

    @property
    def price(self) -> float:
        return self.cost + sum([want.price for want in self.inputs])


class Want:
    """`price` is the buildings for one item, if nothing is shared. A source's is 0."""

    __slots__ = ("forms", "halves", "height", "is_known", "moves", "price", "rank", "shape")

    def __init__(self, shape: Shape, number: int) -> None:
        self.shape = shape
        self.forms = forms_of(shape)
        self.height = shape.height
        self.halves = eastern_halves(self.forms)
        self.moves: Moves = {}
        self.price = inf
        self.is_known = False
        self.rank = (-self.height, self._sort(), "u" in str(shape)[1::2], number)
        """Wants that may still fall into pieces come first, so that their pieces can pair up."""

    @property
    def is_column(self) -> bool:
        return len(self.halves) == 2

    def _sort(self) -> int:
        if not self.halves:
            return 0
        upper, lower = self.halves[0]
        return 2 if self.is_column else 3 if upper == lower else 1


Moves = dict[tuple[str, tuple[Want, ...]], Move]
"""By machine and inputs."""


class Wants:
    def __init__(self, machines: Machines, sources: Sequence[Shape]) -> None:
        self.machines = machines
        self.unmaker = Unmaker(machines, sources)
        self.count = 0
        self._by_shape: dict[Shape, Want] = {}
        for source in sources:
            want = self.of(source)
            want.price, want.is_known = 0, True

    def of(self, shape: Shape) -> Want:
        if (want := self._by_shape.get(shape)) is None:
            want = Want(shape, self.count)
            self._by_shape |= dict.fromkeys(want.forms, want)
            self.count += 1
        return want

    def learn(self, use: Use) -> list[Shape]:
        """Remember a step that no rule might guess, before any is priced. Return what it makes."""
        made = list(filter(None, self.machines.run(use)))
        for shape in made:
            self._add(self.of(shape), use)
        return made

    def moves(self, uses: Iterable[Use]) -> list[Move]:
        """The moves that these uses belong to."""
        moves: Moves = {}
        for use in uses:
            self._file(use, self._inputs(use), moves)
        return list(moves.values())

    def appraise(self, wants: Iterable[Want]) -> None:
        """Find the moves and the price of these wants, and of all that they are made from."""
        fresh, pending = [], list(wants)
        for want in pending:
            if not want.is_known:
                want.is_known = True
                fresh.append(want)
                for use in self.unmaker.last_steps(want.shape, want.halves):
                    self._add(want, use)
                pending += (each for move in want.moves.values() for each in move.inputs)
        # Moves form cycles, so prices are lowered until none changes.
        is_settled = False
        while not is_settled:
            is_settled = True
            for want in reversed(fresh):
                for move in want.moves.values():
                    if (price := move.price) < want.price:
                        want.price, is_settled = price, False

    def _add(self, want: Want, use: Use) -> None:
        if want not in (inputs := self._inputs(use)):
            self._file(use, inputs, want.moves)

    def _inputs(self, use: Use) -> tuple[Want, ...]:
        return tuple(map(self.of, use.shapes))

    def _file(self, use: Use, inputs: tuple[Want, ...], moves: Moves) -> None:
        if (move := moves.get((use.machine, inputs))) is None:
            cost = self.machines.cost(use.machine) + _TURNING * (use.machine in CUTTERS)
            move = moves[use.machine, inputs] = Move(cost, inputs)
        if use not in move.uses:
            move.uses.append(use)
