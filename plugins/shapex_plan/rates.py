"""How many buildings it takes to fill one belt, when belts and buildings are upgraded alike."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

import attrs

from shapex_core import Registry, ShapexError
from shapex_mod import Building

BELT_SPEED = 2
"""Items a second before upgrades, in both games."""
MIXER = "mix"


@attrs.frozen(kw_only=True)
class Game:
    """One game's figures. Paint is counted in its `paint_unit`."""

    title: str
    machines: Mapping[str, int]
    """Buildings for one belt."""
    extractors: int
    paint_unit: str
    paint_for_a_run: Mapping[str | None, int]
    """By machine; None stands for every other."""
    mixtures: Mapping[str, tuple[str, str]]
    """Each colour comes before its ingredients."""
    ingredient_share: Fraction
    """How much of each ingredient goes into a unit of mixed paint."""
    mixers: Fraction
    """To give a unit of paint to each item on a belt."""
    paint_extractors: Mapping[str, int]


SHAPEZ1 = Game(
    title="shapez 1",
    machines={"cut": 4, "quad_cut": 4, "rotate": 1, "stack": 8, "paint": 6, "quad_paint": 2},
    extractors=5,
    paint_unit="item",
    paint_for_a_run={None: 1},
    mixtures={"w": ("y", "b"), "y": ("r", "g"), "p": ("r", "b"), "c": ("g", "b")},
    ingredient_share=Fraction(1),
    mixers=Fraction(5),
    paint_extractors=dict.fromkeys("rgb", 5),
)
SHAPEZ2 = Game(
    title="shapez 2",
    machines={
        "cut": 4,
        "half_destroy": 3,
        "rotate": 2,
        "stack": 6,
        "swap": 4,
        "pin_push": 3,
        "paint": 4,
        "crystal": 6,
    },
    extractors=4,
    paint_unit="litre",
    paint_for_a_run={None: 10, "crystal": 20},
    mixtures={
        "u": ("w", "k"),
        "k": ("w", "w"),
        "w": ("y", "b"),
        "y": ("r", "g"),
        "m": ("r", "b"),
        "c": ("g", "b"),
    },
    ingredient_share=Fraction(1, 2),
    mixers=Fraction(120, 600),
    paint_extractors={},
)


@attrs.frozen
class Rates:
    """The figures for a registry's machines: their game's, or those that their plugins give."""

    game: Game
    _known: Mapping[str, Fraction]
    _is_hex: bool

    @staticmethod
    def of(registry: Registry, without: Collection[str] = ()) -> Rates:
        game = SHAPEZ2 if registry.rules.extends("shapez2") else SHAPEZ1
        known = {name: Fraction(count) for name, count in game.machines.items()}
        known[MIXER] = game.mixers * game.paint_for_a_run[None]
        for name, building in Building.offered(registry).items():
            if building.speed:
                known[name] = BELT_SPEED / exact(building.speed)
        mixtures = {
            color: pair
            for color, pair in game.mixtures.items()
            if MIXER not in without and _mixes(pair, color, registry)
        }
        is_hex = game is SHAPEZ2 and registry.rules.width == 6
        return Rates(attrs.evolve(game, mixtures=mixtures), known, is_hex)

    def is_assumed(self, machine: str) -> bool:
        return machine not in self._known

    def for_a_belt(self, machine: str, operands: Sequence[object] = ()) -> Fraction:
        """`operands` are their texts."""
        # A building of unknown speed keeps up with a belt, as it does in a mod.
        count = self._known.get(machine, Fraction(1))
        # A rotator turns one step either way, or half a turn.
        needs_two = machine == "rotate" and self._is_hex and bool({"2", "4"} & {*operands})
        return 2 * count if needs_two else count


def _mixes(pair: tuple[str, str], color: str, registry: Registry) -> bool:
    """A plugin may have changed the colours, or the mixer. The stock rule set has no mixer."""
    if MIXER not in registry.machines:
        return {*pair} <= {each.letter for each in registry.rules.colors}
    try:
        return registry.machine(MIXER).apply(*pair) == (color,)
    except ShapexError:
        return False


def exact(number: float) -> Fraction:
    """What a number was meant to be: 0.1 and 1 / 3 are a little off, and counts are rounded up."""
    return Fraction(number).limit_denominator(1_000_000) or Fraction(number)
