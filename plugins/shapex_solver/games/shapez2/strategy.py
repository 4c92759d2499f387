"""Gives the effort to the graph search first, and to the general searches where they can help.

For `RuCuRuCu`, the graph search builds a recipe at once, and varies it while that gains something.
`shorten` follows. Four steps are few enough for the general searches, which get what is left.
"""

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.budget import ExhaustedError
from shapex_solver.engine.recipe import nodes_of
from shapex_solver.engine.shorten import shorten
from shapex_solver.games.pairs import PairingStrategy
from shapex_solver.games.shapez2.feasibility import Decider, has_usual_parts
from shapex_solver.games.shapez2.obstacles import are_plain
from shapex_solver.games.shapez2.search import GraphSearch
from shapex_solver.games.shapez2.subgoals import pattern_of, subgoal_of

# The part of the budget that may pass without a gain. More finds late gains, and takes longer.
_PATIENCE = 0.5
# No variation starts after this part, so that some is left for shortening.
_FOR_VARYING = 0.75
# The general searches seldom shorten a longer recipe than this.
_GENERAL_REACH = 5


class Shapez2Strategy(PairingStrategy):
    def __init__(self, attempt: Attempt, decider: Decider) -> None:
        super().__init__(attempt)
        self._decider = decider
        self._pattern = pattern_of(subgoal_of(attempt.runner.shape(attempt.target)))
        self._search: GraphSearch | None = None

    def construct(self) -> None:
        is_usual = has_usual_parts(self.attempt.rules, *self.sources)  # Seeds may not be.
        if is_usual and self._decider.physics.is_stable(self._pattern):
            self._search = GraphSearch(self.attempt, self._decider)
            self._search.build()

    def improve(self) -> None:
        attempt, budget = self.attempt, self.attempt.budget
        if not (attempt.best and self._search):
            is_usual = attempt.knows_all and are_plain(map(subgoal_of, attempt.toolset.sources))
            if is_usual and not self._decider.proof(self._pattern):
                # Whatever might make such a shape is far beyond the reach of the general searches.
                raise ExhaustedError("it knows no way to put these crystals in place")
            super().improve()
            return
        last_gain = budget.used
        while attempt.length > 1 and budget.used < min(last_gain + _PATIENCE, _FOR_VARYING):
            if self._search.vary():
                last_gain = budget.used
        recipe = frozenset(node.step for node in nodes_of(attempt.best))
        shorten(attempt, recipe, self.likely_inputs)
        if not attempt.knows_all or (attempt.length <= _GENERAL_REACH and not attempt.cost.uses_up):
            super().improve()
