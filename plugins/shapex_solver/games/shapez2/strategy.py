"""Decides a shape on its pattern, and builds it from a graph of subgoals."""

from shapex_shapez2 import SHAPEZ2
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.budget import ExhaustedError
from shapex_solver.engine.codes import parts_of
from shapex_solver.engine.recipe import steps_of
from shapex_solver.engine.shorten import shorten
from shapex_solver.engine.strategy import Strategy
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.obstacles import are_plain, obstacle
from shapex_solver.games.shapez2.pattern_physics import CRYSTAL, MAX_LAYERS, PIN, PatternPhysics
from shapex_solver.games.shapez2.search import GraphSearch
from shapex_solver.games.shapez2.subgoals import pattern_of, subgoal_of

_PHYSICAL_TRAITS = {"loose", "fragile"}
# The part of the allowance that may pass without a gain.
_PATIENCE = 0.5
# No variation starts after this part, so that some is left for polishing.
_FOR_VARYING = 0.75
# The general search seldom shortens a longer recipe than this.
_GENERAL_REACH = 5


class Shapez2Strategy(Strategy):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._decider = Decider(
            PatternPhysics(attempt.rules.width, attempt.rules.max_layers), attempt.budget
        )
        self._pattern = pattern_of(subgoal_of(attempt.runner.shape(attempt.target)))
        self._search: GraphSearch | None = None

    @staticmethod
    def suits(attempt: Attempt) -> bool:
        """The pin and the crystal must be the game's, and all other parts in play ordinary."""
        rules = attempt.rules
        special = {kind for kind in SHAPEZ2.kinds if kind.letter in (PIN, CRYSTAL)}
        odd = {kind.letter for kind in set(rules.kinds) - special if kind.traits & _PHYSICAL_TRAITS}
        in_play = {part[0] for code in (attempt.target, *attempt.ground) for part in parts_of(code)}
        return (
            attempt.toolset.game == "shapez2"
            and rules.max_layers <= MAX_LAYERS
            and special <= set(rules.kinds)
            and bool(attempt.toolset.paints)
            and odd.isdisjoint(in_play)
        )

    def obstacle(self) -> str | None:
        return obstacle(self.attempt, self._decider) if self.knows_all else None

    def construct(self) -> None:
        # Seeds may have brought odd parts into play.
        if self.suits(self.attempt) and self._decider.physics.is_stable(self._pattern):
            self._search = GraphSearch(self.attempt, self._decider)
            self._search.build()

    def improve(self) -> None:
        attempt = self.attempt
        if not (attempt.best and self._search):
            self._search_blindly()
            return
        last_gain = attempt.budget.used
        while attempt.length > 1 and attempt.budget.used < min(last_gain + _PATIENCE, _FOR_VARYING):
            if self._search.vary():
                last_gain = attempt.budget.used
        shorten(attempt, frozenset(node.step for node in steps_of(attempt.best)))
        if not self.knows_all or (attempt.length <= _GENERAL_REACH and not attempt.cost.uses_up):
            super().improve()

    def _search_blindly(self) -> None:
        is_usual = self.knows_all and are_plain(map(subgoal_of, self.attempt.toolset.sources))
        if is_usual and not self._decider.proof(self._pattern):
            # Whatever might make such a shape is far beyond the reach of the general search.
            raise ExhaustedError("it knows no reduction to put these crystals in place")
        super().improve()
