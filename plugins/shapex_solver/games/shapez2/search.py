"""Gets recipes out of the graph of subgoals: first the one that looks cheapest, then variations.

1. `graph.py` applies the reverse rules, from the goal down to the sources. Each reduction becomes
   *edges*, from its inputs to its output.
2. This file gives each edge a *weight*, which is its machine's price as a small whole number.
3. `selection.py` picks the cheapest edge for each subgoal. With mixed patches, a subgoal of one
   layer may come from `games/patches.py` instead.
4. `assembly.py` runs the machines of those edges, and uses spare outputs where they fit.

For `RuCuRuCu`, the selection swaps two halves `RuCu`, each from a turned swap of two sources. The
assembler finds that one swap gives both. The selection foresees no such luck, so the search makes
*variations*: it blurs the weights, with seeded dice, and selects again.
"""

from random import Random

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.recipe import Wire
from shapex_solver.games.patches import PatchSearch
from shapex_solver.games.shapez2.assembly import Assembler
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.graph import Edge, SubgoalGraph
from shapex_solver.games.shapez2.reverse_rules import Materials
from shapex_solver.games.shapez2.selection import select
from shapex_solver.games.shapez2.subgoals import OPEN, need_of, subgoal_of

# The graph gets the shortcuts of so many subgoals at first, and again after so many variations.
# A larger graph holds better recipes, and makes each variation slower.
_SHORTCUTS, _VARIATIONS_A_GROWTH = 100, 8
# The weight of the dearest machine. Weights are whole numbers, so that their sums are exact.
_TOP_WEIGHT = 24
# A variation changes each weight by up to this share. More strays further from the cheapest edges.
_BLUR = 0.3
# By weight, and then by a random byte.
_BLURS = [
    [round(weight * (1 - _BLUR + 2 * _BLUR * byte / 255)) for byte in range(256)]
    for weight in range(_TOP_WEIGHT + 1)
]
# It also favours this share of the best recipe's edges, by dividing their weights. The rest of the
# recipe then grows around them. More of either keeps closer to the best recipe.
_FAVOURED_SHARE, _FAVOUR = 0.6, 3
# So many variations do without the patch search, whose trees share no work with each other.
_SHARE_WITHOUT_PATCHES = 0.25
_WORK_OF_AN_EDGE, _WORK_OF_A_VARIATION = 3, 100


class GraphSearch:
    def __init__(self, attempt: Attempt, decider: Decider) -> None:
        self._attempt = attempt
        known = attempt.toolset.known
        scale = _TOP_WEIGHT / max(map(attempt.cost.price, known), default=1)
        self._weights = {name: max(1, round(attempt.cost.price(name) * scale)) for name in known}
        turns = attempt.toolset.turns if "rotate" in known else ()
        self._graph = SubgoalGraph(Materials(attempt, decider), turns, attempt.budget)
        self._goals = {self._graph.number(subgoal_of(goal)) for goal in attempt.query.goals}
        self._graph.grow(_SHORTCUTS)
        self._edge_weights: list[int | None] = []
        self._patches = PatchSearch.of(attempt, self._weights.__getitem__)
        self._layers: dict[int, Wire] = {}
        self._layer_prices: dict[int, int] = {}
        self._shown = 0
        """The number of subgoals that the patch search has seen."""
        self._dice = Random(0)
        self._variations = 0
        self._favoured: set[int] = set()
        """The edges of the best recipe."""

    def build(self, dice: Random | None = None) -> bool:
        """Offer the attempt a recipe, and tell whether it is the best so far."""
        attempt, graph = self._attempt, self._graph
        self._edge_weights += map(self._weight, graph.edges[len(self._edge_weights) :])
        weights = self._blurred(self._edge_weights, dice) if dice else self._edge_weights
        attempt.budget.charge(_WORK_OF_AN_EDGE * len(weights))
        ready = self._ready(dice)
        if not (selection := select(graph, self._goals, weights, ready, attempt.cost.uses_up)):
            return False
        turn_weight = self._weights.get("rotate", 0)
        assembler = Assembler(attempt, graph, selection, self._layers, turn_weight, dice)
        if is_best := attempt.offer(assembler.build()):
            self._favoured = assembler.edges_used
        return is_best

    def vary(self) -> bool:
        """Build again with other weights, and tell whether that gained anything."""
        self._attempt.budget.spend(_WORK_OF_A_VARIATION)
        self._variations += 1
        if self._variations % _VARIATIONS_A_GROWTH == 0:
            self._graph.grow(_SHORTCUTS)
        return self.build(self._dice)

    def _ready(self, dice: Random | None) -> dict[int, int]:
        """The prices of the subgoals of one layer that the patch search can make."""
        if self._patches is None or (dice and dice.random() < _SHARE_WITHOUT_PATCHES):
            return {}
        for number in range(self._shown, len(self._graph.subgoals)):
            if (need := need_of(self._graph.subgoals[number])) and (
                wire := self._patches.make(need)
            ):
                self._layers[number] = wire
                self._layer_prices[number] = int(self._patches.price(need))
        self._shown = len(self._graph.subgoals)
        return self._layer_prices

    def _weight(self, edge: Edge) -> int | None:
        """None if the machine is missing. A half destroyer can stand in for a cut of the east."""
        if edge.machine == "cut" and self._graph.subgoals[edge.inputs[0]][0] != OPEN:
            either = map(self._weights.get, ("cut", "half_destroy"))
            return min(filter(None, either), default=None)
        return self._weights.get(edge.machine) if edge.machine else 0

    def _blurred(self, weights: list[int | None], dice: Random) -> list[int | None]:
        noise = zip(weights, dice.randbytes(len(weights)), strict=True)
        blurred = [weight and _BLURS[weight][byte] for weight, byte in noise]
        for number in sorted(self._favoured):
            if (weight := blurred[number]) and dice.random() < _FAVOURED_SHARE:
                blurred[number] = max(1, weight // _FAVOUR)
        return blurred
