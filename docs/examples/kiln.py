"""A new colour, a machine for colours, and the facts about its building.

shapex apply bake r --rules shapez1 --plugin kiln.py
"""

from shapex_core import Color, Machine, Paint, Rules, hookimpl
from shapex_mod import Building

ORANGE = Color("o", "orange", "#ff9f43")
MIXES = {frozenset("o"): "o", frozenset("or"): "r", frozenset("oy"): "y"}


class Kiln(Machine):
    """Bake red and yellow into orange. Other colours pass."""

    name = "bake"

    def run(self, color: Paint) -> Paint:
        return Paint(ORANGE.letter) if color in ("r", "y") else color


class OrangeMixer(Machine):
    """Mix two colours. Orange gives way to red and yellow, and makes white with any other."""

    name = "mix"
    replaces = True

    def run(self, first: Paint, second: Paint, *, replaced: Machine) -> Paint:
        if ORANGE.letter in (first, second):
            return Paint(MIXES.get(frozenset((first, second)), "w"))
        return Paint(replaced.run(first, second))


@hookimpl
def register_colors(rules: Rules) -> list[Color]:
    return [ORANGE] if rules.extends("shapez1") else []


@hookimpl
def register_machines(rules: Rules) -> list[Machine]:
    return [Kiln(), OrangeMixer()] if rules.extends("shapez1") else []


@hookimpl
def register_extensions() -> list[Building]:
    return [Building("bake", title="Kiln", speed=1)]
