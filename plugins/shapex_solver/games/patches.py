"""The cheapest tree of steps that makes one layer from *patches*, which are sources of one layer.

A *need* is a layer in which a cell may be `**` for anything at all, and a letter `?` for any kind
or colour. Each rule undoes one machine, and asks for less than the need did. No machine here moves
a part past another, so a layer leads to only a few hundred needs, and each is priced once.

For `CuCuCuCu` from the patch `CuCuRuRu` in shapez 2, where a swap costs 4 and a turn 2:

    CuCuCuCu        6   swap
        CuCu****    0   the patch fits
        ****CuCu    2   a half turn of CuCu****

The rules are what both games' machines do to ordinary parts. The real machines then run the tree.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache
from itertools import compress, product
from math import inf
from operator import itemgetter
from typing import NamedTuple

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import EMPTY, rows_of
from shapex_solver.engine.recipe import Wire, WiredStep
from shapex_solver.engine.runner import Step

Need = tuple[str, ...]
ANYTHING, ANY_PART = "**", "??"
UNPAINTABLE = "unpaintable"
_MOST_NEEDS = 10_000
"""Only hex comes near this. A need past it counts as one that cannot be met."""
_WORK_OF_A_NEED = 25


class _Undoing(NamedTuple):
    """A machine that would meet a need, if its inputs met theirs."""

    machine: str
    inputs: tuple[Need, ...]
    settings: tuple[str, ...] = ()


_Priced = tuple[float, _Undoing | Wire | None]
"""A price, and the last step or the patch that gives it."""


class PatchSearch:
    def __init__(self, attempt: Attempt, price: Callable[[str], float]) -> None:
        self._attempt = attempt
        self._prices = {machine: price(machine) for machine in attempt.toolset.known}
        self._patches = [wire for code, wire in attempt.ground.items() if ":" not in code]
        self._unpaintable = {k.letter for k in attempt.rules.kinds if UNPAINTABLE in k.traits}
        width = attempt.rules.width
        east, west = range(width // 2), range(width // 2, width)
        kept = [("cut", east), ("cut", west), ("half_destroy", east)]
        kept += [("quad_cut", range(at, at + 1)) for at in range(width)]
        self._cuts = [(machine, side) for machine, side in kept if machine in self._prices]
        self._rotations = rotations(
            attempt.toolset.turns if "rotate" in self._prices else (), width
        )
        self._upright: dict[Need, _Priced] = {}
        self._in_any_turn: dict[Need, tuple[float, int]] = {}
        self._nodes: dict[tuple[Step, tuple[Wire, ...]], WiredStep] = {}

    @staticmethod
    def of(attempt: Attempt, price: Callable[[str], float] | None = None) -> "PatchSearch | None":
        """None unless a caller's own source mixes its cells. The other searches know the rest."""
        own = set(attempt.toolset.sources) - set(attempt.rules.raw_shapes)
        has_mixed = any(shape.height == 1 and len(set(shape.cells)) > 1 for shape in own)
        return PatchSearch(attempt, price or attempt.cost.price) if has_mixed else None

    def price(self, need: Need) -> float:
        """Infinite if these rules cannot meet the need."""
        if need not in self._in_any_turn:
            turn_price = self._prices.get("rotate", 0)
            self._in_any_turn[need] = min(
                (self._priced(need[turns:] + need[:turns])[0] + len(steps) * turn_price, turns)
                for turns, steps in self._rotations.items()
            )
        return self._in_any_turn[need][0]

    def make(self, need: Need) -> Wire | None:
        """None also where the machines do other than the rules think, as they do with crystal."""
        if self.price(need) == inf:
            return None
        turns = self._in_any_turn[need][1]
        upright = need[turns:] + need[:turns]
        how = self._priced(upright)[1]
        wire = how if isinstance(how, Wire) else None
        if isinstance(how, _Undoing):
            outputs = self._run(how.machine, how.settings, [*map(self.make, how.inputs)])
            wire = next((each for each in outputs if _meets(each.code, upright)), None)
        for step in self._rotations[turns]:
            wire = next(iter(self._run("rotate", (str(step),), [wire])), None)
        return wire

    def make_shape(self, code: str) -> Wire | None:
        """None for a shape with several layers."""
        return None if ":" in code else self.make(tuple(rows_of(code)[0]))

    def _priced(self, need: Need) -> _Priced:
        """The cheapest way that does not end in a rotator."""
        if need not in self._upright:
            if len(self._upright) > _MOST_NEEDS:
                return inf, None
            self._attempt.budget.charge(_WORK_OF_A_NEED)
            ways: list[_Priced] = [(0, w) for w in self._patches if _meets(w.code, need)]
            for undoing in () if ways else self._undoings(need):
                price = self._prices[undoing.machine]
                for each in undoing.inputs:
                    price += self.price(each)
                ways.append((price, undoing))
            self._upright[need] = min(ways, key=itemgetter(0), default=(inf, None))
        return self._upright[need]

    def _undoings(self, need: Need) -> Iterator[_Undoing]:
        width, machines = len(need), self._prices
        parts = {at for at, cell in enumerate(need) if cell not in (EMPTY, ANYTHING)}

        def only(positions: Container[int], filler: str) -> Need:
            return tuple([cell if at in positions else filler for at, cell in enumerate(need)])

        for machine, side in self._cuts:
            if parts.issubset(side) and (wider := only(side, ANYTHING)) != need:
                yield _Undoing(machine, (wider,))
        east, west = range(width // 2), range(width // 2, width)
        if "swap" in machines and not (parts.isdisjoint(east) or parts.isdisjoint(west)):
            yield _Undoing("swap", (only(east, ANYTHING), only(west, ANYTHING)))
        # Hex has too many ways to part a layer, and its swapper is seldom beaten.
        if "stack" in machines and (width <= 4 or "swap" not in machines):
            first, *others = (at for at, cell in enumerate(need) if cell != EMPTY)
            for chosen in product((True, False), repeat=len(others)):
                bottom = {first, *compress(others, chosen)}
                if parts & bottom and parts - bottom:
                    yield _Undoing("stack", (only(bottom, EMPTY), only({*others} - bottom, EMPTY)))
        paintable = {at for at in parts if need[at][0] not in self._unpaintable}
        colors = {need[at][1] for at in paintable} - {"?"}
        if "paint" in machines and len(colors) == 1 and colors <= {*self._attempt.toolset.paints}:
            bare = (cell[0] + "?" if at in paintable else cell for at, cell in enumerate(need))
            yield _Undoing("paint", (tuple(bare),), tuple(colors))

    def _run(self, machine: str, settings: tuple[str, ...], wires: list[Wire | None]) -> list[Wire]:
        if len(inputs := tuple(filter(None, wires))) < len(wires):
            return []
        runner = self._attempt.runner
        step = runner.perform(runner.action(machine, *settings), tuple(w.code for w in inputs))
        return self._nodes.setdefault((step, inputs), WiredStep(step, inputs)).outputs


def _meets(code: str, need: Need) -> bool:
    wanted = "".join(need)
    return len(code) == len(wanted) and all(
        want in (letter, "*") or (want == "?" and letter != "-")
        for want, letter in zip(wanted, code, strict=True)
    )


@cache
def rotations(turns: tuple[int, ...], width: int) -> Mapping[int, tuple[int, ...]]:
    """For each turn, the fewest of these that add up to it. Two are always enough."""
    found: dict[int, tuple[int, ...]] = {}
    for steps in [(), *product(turns), *product(turns, turns)]:
        found.setdefault(sum(steps) % width, steps)
    return found
