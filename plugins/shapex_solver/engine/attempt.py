"""One attempt's goal and means, and the best that it has found."""

from collections.abc import Sequence
from math import inf

from shapex_core import Shape
from shapex_solver.cost import Cost
from shapex_solver.engine.bench import Bench
from shapex_solver.engine.budget import Budget
from shapex_solver.engine.codes import parts_of
from shapex_solver.engine.recipe import Recipe, Wire, price_of, steps_of, wire_up
from shapex_solver.engine.runner import Runner
from shapex_solver.toolset import Toolset


class Attempt:
    def __init__(
        self, goals: Sequence[Shape], toolset: Toolset, cost: Cost, bench: Bench, budget: Budget
    ) -> None:
        self.goals = [str(goal) for goal in goals]
        """The target, and then the turns of it that would do as well."""
        self.target = self.goals[0]
        self.toolset = toolset
        self.rules = toolset.registry.rules
        self.cost = cost
        self.budget = budget
        # An uncoloured part is raw, but an uncoloured crystal must be made from that colour.
        parts = parts_of(self.target)
        colors = {part[1] for part in parts if part[1] in toolset.paints or part == "cu"}
        # Crystal that is made only to be broken needs some colour too.
        if toolset.game == "shapez2" and colors.isdisjoint(toolset.paints):
            colors.update(toolset.paints[:1])
        self.runner = Runner(toolset, bench, budget, colors)
        self.ground = {code: Wire(code) for code in map(str, toolset.sources)}
        """The shapes to start from: the sources, and any seeds."""
        self.best: Wire | None = None
        self.price = inf
        self.length = 0
        self.lower_bound = 1
        """It is proved that no recipe has fewer instructions."""

    def offer(self, result: Wire) -> bool:
        """Keep a result if it is the best so far, and tell whether it is."""
        if is_best := (price := price_of(result, self.cost)) < self.price:
            self.best, self.price, self.length = result, price, len(steps_of(result))
            self.budget.note_answer(self.length)
        return is_best

    def offer_recipe(self, recipe: Recipe | None) -> None:
        if recipe is not None:
            self.budget.charge(12 * len(recipe))
            wires = wire_up(recipe, self.ground)
            for goal in self.goals:
                if goal in wires:
                    self.offer(wires[goal])
