"""Shapez 1 as a `Game`. Every command imports this, so the searches wait until they are needed."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from shapex_core import Rules
from shapex_shapez1 import SHAPEZ1
from shapex_solver.games.common import ShapezGame

if TYPE_CHECKING:
    from shapex_solver.engine.attempt import Attempt
    from shapex_solver.engine.recipe import Wire
    from shapex_solver.engine.strategy import Strategy
    from shapex_solver.query import Query

# The speeds are those of the game's config.js.
_BUILDINGS = {"cut": 4, "quad_cut": 4, "rotate": 1, "stack": 8, "paint": 6, "quad_paint": 2}
_UPGRADES = {
    "belt": ["belts"],
    "miner": ["extractors"],
    "processors": ["cut", "quad_cut", "rotate", "stack"],
    "painting": ["paint", "quad_paint", "mix"],
}
_VARIANTS = {"double_painter": ("paint", 4, 0.5)}
_MIXTURES = {"w": ("y", "b"), "y": ("r", "g"), "p": ("r", "b"), "c": ("g", "b")}
_STOCK = "", ".cutter", ".rotator", ".stacker", ".painter"


class Shapez1(ShapezGame):
    name = "shapez1"
    title = "shapez 1"
    buildings_per_belt = _BUILDINGS | {"mix": 5}
    extractors_per_belt = 5
    upgrades = _UPGRADES
    variants = _VARIANTS
    mined_paints = "r", "g", "b"
    mixtures = _MIXTURES

    original_rules = SHAPEZ1
    plugins = *(f"shapex_machines{module}" for module in _STOCK), "shapex_shapez1"
    # The game has these for wire signals, or unlocks them late.
    on_request = frozenset({"quad_cut", "quad_paint", "unstack", "analyze"})

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.plans_factories = rules.width == 4
        # The sizes for which `feasibility.py` was checked against all that the machines can make.
        self._is_decided = rules.width == 4 and rules.max_layers <= 4

    def why_impossible(self, query: "Query") -> str | None:
        from shapex_solver.games.shapez1.obstacles import obstacle

        return obstacle(query, self.paints) if self._is_decided else None

    def strategy(self, attempt: "Attempt") -> "Strategy":
        from shapex_solver.games.pairs import PairingStrategy
        from shapex_solver.games.shapez1.strategy import Shapez1Strategy

        return Shapez1Strategy(attempt) if self._is_decided else PairingStrategy(attempt)

    def factories(self, attempt: "Attempt", found: Sequence["Wire"]) -> Iterable["Wire"]:
        from shapex_solver.games.shapez1.factory.search import factories

        return factories(attempt, found)
