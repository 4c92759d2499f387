"""Decides a shape on its pattern, and builds it from a graph of wants."""

from shapex_shapez2 import SHAPEZ2
from shapex_solver.budget import ExhaustedError
from shapex_solver.codes import parts_of
from shapex_solver.general.polish import polish
from shapex_solver.general.strategy import Strategy
from shapex_solver.recipe import nodes_of
from shapex_solver.shapez2.builder import Builder
from shapex_solver.shapez2.decision import Decider
from shapex_solver.shapez2.obstacles import are_plain, obstacle
from shapex_solver.shapez2.physics import CRYSTAL, MAX_LAYERS, PIN, Physics
from shapex_solver.shapez2.wants import pattern_of, want_of
from shapex_solver.task import Task

_PHYSICAL_TRAITS = {"loose", "fragile"}
# The part of the allowance that may pass without a gain.
_PATIENCE = 0.5
# No variation starts after this part, so that some is left for polishing.
_FOR_VARYING = 0.75
# The general search seldom shortens a longer recipe than this.
_GENERAL_REACH = 5


class Shapez2Strategy(Strategy):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._decider = Decider(Physics(task.rules.width, task.rules.max_layers), task.budget)
        self._pattern = pattern_of(want_of(task.workshop.shape(task.target)))
        self._builder: Builder | None = None

    @staticmethod
    def suits(task: Task) -> bool:
        """The pin and the crystal must be the game's, and all other parts in play ordinary."""
        rules = task.rules
        special = {kind for kind in SHAPEZ2.kinds if kind.letter in (PIN, CRYSTAL)}
        odd = {kind.letter for kind in set(rules.kinds) - special if kind.traits & _PHYSICAL_TRAITS}
        in_play = {part[0] for code in (task.target, *task.ground) for part in parts_of(code)}
        return (
            task.toolset.game == "shapez2"
            and rules.max_layers <= MAX_LAYERS
            and special <= set(rules.kinds)
            and bool(task.toolset.paints)
            and odd.isdisjoint(in_play)
        )

    def obstacle(self) -> str | None:
        return obstacle(self.task, self._decider) if self.knows_all else None

    def construct(self) -> None:
        # Seeds may have brought odd parts into play.
        if self.suits(self.task) and self._decider.physics.is_stable(self._pattern):
            self._builder = Builder(self.task, self._decider)
            self._builder.build()

    def improve(self) -> None:
        task = self.task
        if not (task.best and self._builder):
            self._search_blindly()
            return
        last_gain = task.budget.used
        while task.length > 1 and task.budget.used < min(last_gain + _PATIENCE, _FOR_VARYING):
            if self._builder.vary():
                last_gain = task.budget.used
        polish(task, frozenset(node.step for node in nodes_of(task.best)))
        if not self.knows_all or (task.length <= _GENERAL_REACH and not task.cost.uses_up):
            super().improve()

    def _search_blindly(self) -> None:
        is_usual = self.knows_all and are_plain(map(want_of, self.task.toolset.sources))
        if is_usual and not self._decider.proof(self._pattern):
            # Whatever might make such a shape is far beyond the reach of the general search.
            raise ExhaustedError("it knows no way to put these crystals in place")
        super().improve()
