"""Gets recipes out of the graph of subgoals: first the one that looks cheapest, then variations."""

from random import Random

from shapex_solver.engine.attempt import Attempt
from shapex_solver.games.shapez2.assembly import Assembler
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.graph import Edge, SubgoalGraph
from shapex_solver.games.shapez2.reverse_rules import Materials
from shapex_solver.games.shapez2.selection import select
from shapex_solver.games.shapez2.subgoals import OPEN, subgoal_of

# For so many subgoals at a time, the graph also gets the reductions that may only shorten a recipe.
_SHORTCUTS = 100
_VARIATIONS_A_GROWTH = 8
# The weight of the dearest machine. Weights are whole numbers, so that their sums are exact.
_TOP_WEIGHT = 24
# For each weight and each random byte, that weight give or take three tenths.
_BLURS = [
    [round(weight * (0.7 + 0.6 * byte / 255)) for byte in range(256)]
    for weight in range(_TOP_WEIGHT + 1)
]


class GraphSearch:
    def __init__(self, attempt: Attempt, decider: Decider) -> None:
        self._attempt = attempt
        known = attempt.toolset.known
        scale = _TOP_WEIGHT / max(map(attempt.cost.price, known), default=1)
        self._weights = {name: max(1, round(attempt.cost.price(name) * scale)) for name in known}
        turns = attempt.toolset.turns if "rotate" in known else ()
        self._graph = SubgoalGraph(Materials(attempt, decider), turns, attempt.budget)
        self._goals = {
            self._graph.number(subgoal_of(attempt.runner.shape(g))) for g in attempt.goals
        }
        self._graph.grow(_SHORTCUTS)
        self._edge_weights: list[int | None] = []
        self._dice = Random(0)
        self._variations = 0
        self._favoured: set[int] = set()
        """The edges of the best recipe."""

    def build(self, dice: Random | None = None) -> bool:
        """Offer the attempt a recipe, and tell whether it is the best so far."""
        attempt, graph = self._attempt, self._graph
        self._edge_weights += map(self._weight, graph.edges[len(self._edge_weights) :])
        weights = self._blurred(self._edge_weights, dice) if dice else self._edge_weights
        attempt.budget.charge(3 * len(weights))
        if not (selection := select(graph, self._goals, weights, attempt.cost.uses_up)):
            return False
        assembler = Assembler(attempt, graph, selection, self._weights.get("rotate", 0), dice)
        if is_best := attempt.offer(assembler.build()):
            self._favoured = assembler.edges_used
        return is_best

    def vary(self) -> bool:
        """Build again, since the selection foresees neither spare outputs nor all sharing."""
        self._attempt.budget.spend(100)
        self._variations += 1
        if self._variations % _VARIATIONS_A_GROWTH == 0:
            self._graph.grow(_SHORTCUTS)
        return self.build(self._dice)

    def _weight(self, edge: Edge) -> int | None:
        if edge.machine == "cut" and self._graph.subgoals[edge.inputs[0]][0] != OPEN:
            either = map(self._weights.get, ("cut", "half_destroy"))
            return min(filter(None, either), default=None)
        return self._weights.get(edge.machine) if edge.machine else 0

    def _blurred(self, weights: list[int | None], dice: Random) -> list[int | None]:
        """Leaning towards a part of the best recipe makes the rest grow around that part."""
        noise = zip(weights, dice.randbytes(len(weights)), strict=True)
        blurred = [weight and _BLURS[weight][byte] for weight, byte in noise]
        for number in sorted(self._favoured):
            if (weight := blurred[number]) and dice.random() < 0.6:
                blurred[number] = max(1, weight // 3)
        return blurred
