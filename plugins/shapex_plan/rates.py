"""How many buildings it takes to fill one belt, when belts and buildings are upgraded alike."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction

import attrs

from shapex_core import Registry, ShapexError
from shapex_solver import Game, Options


@attrs.frozen
class Rates:
    """The figures for a registry's machines: their game's, or those that their plugins give."""

    game: Game
    """Without a game, a blank one, which knows no figure."""
    title: str | None
    mixtures: Mapping[str, tuple[str, str]]
    """Those of the game's that can be mixed here."""
    _per_belt: Mapping[str, Fraction]

    @staticmethod
    def of(registry: Registry, options: Options) -> Rates:
        found = options.game(registry)
        game, title = (found, found.title or found.name) if found else (Game(), None)
        per_belt = {name: exact(count) for name, count in game.buildings_per_belt.items()}
        for name, speed in _building_speeds(registry).items():
            per_belt[name] = exact(game.belt_speed) / exact(speed)
        mixtures = {
            color: pair
            for color, pair in game.mixtures.items()
            if game.mixer not in options.without and _mixes(game, pair, color, registry)
        }
        return Rates(game, title, mixtures, per_belt)

    def is_assumed(self, machine: str) -> bool:
        return machine not in self._per_belt

    def for_a_belt(self, machine: str, operands: Sequence[str | None] = ()) -> Fraction:
        """A building of unknown speed keeps up with a belt, as it does in a mod."""
        rows = (self.game.buildings_in_a_row.get((machine, text or ""), 1) for text in operands)
        return self._per_belt.get(machine, Fraction(1)) * max(rows, default=1)

    def paint_for_a_run(self, machine: str | None) -> int:
        """In litres if paint is a fluid, and otherwise one item."""
        litres = self.game.litres_per_run
        return litres.get(machine or "", min(litres.values(), default=1))


def _building_speeds(registry: Registry) -> dict[str, float]:
    """A plugin that offers a `Building` has imported the mod builder, so this need not."""
    buildings = mod.Building.offered(registry) if (mod := sys.modules.get("shapex_mod")) else {}
    return {name: building.speed for name, building in buildings.items() if building.speed}


def _mixes(game: Game, pair: tuple[str, str], color: str, registry: Registry) -> bool:
    """A plugin may have changed the colours, or the mixer. The stock rule set has no mixer."""
    if game.mixer is None or game.mixer not in registry.machines:
        return {*pair} <= {each.letter for each in registry.rules.colors}
    try:
        return registry.machine(game.mixer).apply(*pair) == (color,)
    except ShapexError:
        return False


def exact(number: float) -> Fraction:
    """What a number was meant to be: 0.1 and 1 / 3 are a little off, and counts are rounded up."""
    return Fraction(number).limit_denominator(1_000_000) or Fraction(number)
