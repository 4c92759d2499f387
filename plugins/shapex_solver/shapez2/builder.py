"""Gets recipes out of the graph of wants: first the one that looks cheapest, then variations."""

from random import Random

from shapex_solver.shapez2.assembly import Assembly
from shapex_solver.shapez2.choice import choose
from shapex_solver.shapez2.decision import Decider
from shapex_solver.shapez2.graph import Edge, Graph
from shapex_solver.shapez2.wants import OPEN, want_of
from shapex_solver.shapez2.ways import Means
from shapex_solver.task import Task

# For so many wants at a time, the graph also gets the ways that may only shorten a recipe.
_SHORTCUTS = 100
_VARIATIONS_A_GROWTH = 8
# The weight of the dearest machine. Weights are whole numbers, so that their sums are exact.
_TOP_WEIGHT = 24
# For each weight and each random byte, that weight give or take three tenths.
_BLURS = [
    [round(weight * (0.7 + 0.6 * byte / 255)) for byte in range(256)]
    for weight in range(_TOP_WEIGHT + 1)
]


class Builder:
    def __init__(self, task: Task, decider: Decider) -> None:
        self._task = task
        known = task.toolset.known
        scale = _TOP_WEIGHT / max(map(task.cost.price, known), default=1)
        self._weights = {name: max(1, round(task.cost.price(name) * scale)) for name in known}
        turns = task.toolset.turns if "rotate" in known else ()
        self._graph = Graph(Means(task, decider), turns, task.budget)
        self._goals = {self._graph.number(want_of(task.workshop.shape(g))) for g in task.goals}
        self._graph.grow(_SHORTCUTS)
        self._edge_weights: list[int | None] = []
        self._dice = Random(0)
        self._variations = 0
        self._favoured: set[int] = set()
        """The edges of the best recipe."""

    def build(self, dice: Random | None = None) -> bool:
        """Offer the task a recipe, and tell whether it is the best so far."""
        task, graph = self._task, self._graph
        self._edge_weights += map(self._weight, graph.edges[len(self._edge_weights) :])
        weights = self._blurred(self._edge_weights, dice) if dice else self._edge_weights
        task.budget.charge(3 * len(weights))
        if not (choice := choose(graph, self._goals, weights, task.cost.uses_up)):
            return False
        assembly = Assembly(task, graph, choice, self._weights.get("rotate", 0), dice)
        if is_best := task.offer(assembly.build()):
            self._favoured = assembly.edges_used
        return is_best

    def vary(self) -> bool:
        """Build again, since the choice foresees neither spare outputs nor all that is shared."""
        self._task.budget.spend(100)
        self._variations += 1
        if self._variations % _VARIATIONS_A_GROWTH == 0:
            self._graph.grow(_SHORTCUTS)
        return self.build(self._dice)

    def _weight(self, edge: Edge) -> int | None:
        if edge.machine == "cut" and self._graph.wants[edge.inputs[0]][0] != OPEN:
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
