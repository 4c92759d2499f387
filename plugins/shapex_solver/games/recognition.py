"""Recognises the games' own machines, whichever plugin or rule set offers them."""

from collections.abc import Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Literal

from shapex_core import Machine, Operation, Registry, Rules, hookimpl
from shapex_shapez1 import SHAPEZ1
from shapex_shapez2 import SHAPEZ2

Game = Literal["shapez1", "shapez2"]
_STOCK = ["", ".cutter", ".rotator", ".stacker", ".painter"]
_ORIGINALS: dict[Game, tuple[Rules, list[str]]] = {
    "shapez1": (SHAPEZ1, [*(f"shapex_machines{module}" for module in _STOCK), "shapex_shapez1"]),
    "shapez2": (SHAPEZ2, ["shapex_shapez2"]),
}
# The game has these for wire signals, or unlocks them late.
ONLY_IF_NAMED = frozenset({"quad_cut", "quad_paint", "unstack", "analyze"})


def recognise(registry: Registry) -> tuple[Game | None, frozenset[str]]:
    """The game that has most of the registry's machines, and the names of those."""
    found = {
        game: frozenset(
            name
            for name, original in _originals(game, registry.rules).items()
            if name in registry.machines
            and _is_same(registry.machines[name].machine, original.machine)
        )
        for game in _ORIGINALS
    }
    game = max(found, key=lambda game: len(found[game]))
    return game if found[game] else None, found[game]


@lru_cache(maxsize=16)
def _originals(game: Game, rules: Rules) -> Mapping[str, Operation]:
    """The machines that the game would have, if its shapes were those of these rules."""
    parent, plugins = _ORIGINALS[game]
    likeness = parent.derive(
        "likeness",
        kinds=rules.kinds,
        colors=rules.colors,
        width=rules.width,
        max_layers=rules.max_layers,
        raw_shapes=(),
    )
    offer = SimpleNamespace(register_rules=hookimpl(lambda: [likeness]))
    return Registry([*plugins, offer], likeness.name).machines


def _is_same(machine: Machine, original: Machine) -> bool:
    """Of one class, and either set up alike or with nothing to set up."""
    return type(machine) is type(original) and (machine == original or not machine.__getstate__())
