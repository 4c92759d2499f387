"""How many buildings it takes to fill one belt, with a player's upgrades and variants."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

import attrs

from shapex_core import InputError, Registry, ShapexError
from shapex_solver import Game, Options

_FACTOR_RANGE = 0.01, 1000


@attrs.frozen
class Rates:
    """The figures for a registry's machines: their game's, or those that their plugins give."""

    game: Game
    """Without a game, a blank one, which knows no figure."""
    title: str | None
    mixtures: Mapping[str, tuple[str, str]]
    """Those of the game's that can be mixed here."""
    speeds: Mapping[str, Fraction]
    """The factor of each upgrade that the player named."""
    variants: Mapping[str, str]
    """By machine, the variant that the player builds."""
    _per_belt: Mapping[str, Fraction]
    """Before upgrades."""
    _upgrades: Mapping[str, str]
    """By what it speeds up, each upgrade's name."""

    @staticmethod
    def of(
        registry: Registry, options: Options, speeds: Mapping[str, Any], variants: Iterable[str]
    ) -> Rates:
        """Raises `InputError` for an upgrade or a variant that the game does not have."""
        found = options.game(registry)
        game, title = (found, found.title or found.name) if found else (Game(), None)
        per_belt = {name: exact(count) for name, count in game.buildings_per_belt.items()}
        upgrades = {each: name for name, sped_up in game.upgrades.items() for each in sped_up}
        for name, building in _buildings(registry).items():
            if building.speed:
                per_belt[name] = exact(game.belt_speed) / exact(building.speed)
            if building.upgrade in game.upgrades and (building.speed or name not in per_belt):
                upgrades[name] = building.upgrade
        built = {}
        for name in _chosen("variant", variants, game.variants):
            machine, count, _ = game.variants[name]
            built[machine], per_belt[machine] = name, exact(count)
        if not isinstance(speeds, Mapping):
            raise InputError(f"speeds must map upgrades to factors, not be {speeds!r:.40}")
        factors = {
            name: checked(f"the speed of {name}", speeds[name], _FACTOR_RANGE)
            for name in _chosen("upgrade", speeds, game.upgrades)
        }
        mixtures = {
            color: pair
            for color, pair in game.mixtures.items()
            if game.mixer not in options.without and _mixes(game, pair, color, registry)
        }
        return Rates(game, title, mixtures, factors, built, per_belt, upgrades)

    @property
    def items_a_minute(self) -> Fraction:
        """On one full belt."""
        return 60 * exact(self.game.belt_speed) * self._factor("belts")

    @property
    def extractors_for_a_belt(self) -> Fraction:
        """0 if that is not known."""
        return exact(self.game.extractors_per_belt or 0) * self._lag("extractors")

    def is_assumed(self, machine: str) -> bool:
        return machine not in self._per_belt

    def for_a_belt(self, machine: str, operands: Sequence[str | None] = ()) -> Fraction:
        """A building of unknown speed keeps up with a belt, as it does in a mod."""
        if self.is_assumed(machine) and machine not in self._upgrades:
            return Fraction(1)
        rows = (self.game.buildings_in_a_row.get((machine, text or ""), 1) for text in operands)
        return self._per_belt.get(machine, 1) * max(rows, default=1) * self._lag(machine)

    def paint_for_a_run(self, machine: str) -> Fraction:
        """In litres if paint is a fluid, and otherwise in items."""
        litres = self.game.litres_per_run
        share = self.game.variants[self.variants[machine]][2] if machine in self.variants else 1
        return exact(share * litres.get(machine, min(litres.values(), default=1)))

    def _lag(self, what: str) -> Fraction:
        """How many times more the upgrades have sped up the belts than this."""
        return self._factor("belts") / self._factor(what)

    def _factor(self, what: str) -> Fraction:
        upgrade = self._upgrades.get(what) or self._upgrades.get("*", "")
        return self.speeds.get(upgrade, Fraction(1))


def _chosen(noun: str, names: Iterable[str], choices: Collection[str]) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(f"{noun}s are a list, even of one")
    for name in (names := list(names)):
        if name not in list(choices):
            advice = f"choose from {', '.join(choices)}" if choices else "this rule set has none"
            raise InputError(f"unknown {noun} {name!r:.40} ({advice})")
    return names


def _buildings(registry: Registry) -> Mapping[str, Any]:
    """A plugin that offers a `Building` has imported the mod builder, so this need not."""
    return mod.Building.offered(registry) if (mod := sys.modules.get("shapex_mod")) else {}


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


def checked(subject: str, number: object, bounds: tuple[float, float]) -> Fraction:
    least, most = bounds
    is_number = isinstance(number, int | float | Fraction) and not isinstance(number, bool)
    if not (is_number and exact(least) <= (amount := cast("float", number)) <= most):
        raise InputError(f"{subject} must be a number from {least} to {most:,}, not {number!r:.40}")
    return exact(amount)


def number_or_text(text: str) -> Any:
    """For `checked`, which then names a text that is no number."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text
