"""Which of the game's buildings does each step of a plan, and why some cannot be placed."""

from collections.abc import Sequence
from fractions import Fraction

from shapex_blueprint.buildings import (
    CUTTER,
    MIXER,
    PAINTER,
    QUAD_CUTTER,
    ROTATORS,
    STACKER,
    Kind,
    along_the_top,
)
from shapex_blueprint.network import Work
from shapex_core import InputError, Operation, Port, Registry
from shapex_mod import Building
from shapex_solver import Game

_STOCK = {"cut": CUTTER, "quad_cut": QUAD_CUTTER, "stack": STACKER, "paint": PAINTER, "mix": MIXER}
_NEED_WIRES = "quad_paint", "unstack", "analyze"
# The numbers of belts in and out that a stock building has along its bottom and its top.
_STOCK_PORTS = (1, 1), (1, 2), (2, 1), (1, 4)


class Machines:
    """What a player who has completed `level` can build. `mods` collects what needs a mod."""

    def __init__(self, registry: Registry, game: Game, level: int) -> None:
        self.mods: dict[str, str] = {}
        """By machine, its plugin."""
        self._registry = registry
        self._game = game
        self._level = level
        self._buildings = Building.offered(registry)

    def work(self, name: str, operands: Sequence[str | None], runs: Fraction) -> Work:
        machine = self._registry.machine(name)
        if not self._game.recognises(machine):
            self.mods[name] = machine.plugin
        if name == "rotate":
            kinds, inputs = self._rotators(int(operands[1] or 0) % 4), operands[:1]
        else:
            kinds, inputs = (_STOCK.get(name) or self._custom(machine),), operands
        if None in inputs:
            raise _refusal(name, "one of its belts would stay empty, and it waits for all")
        for kind in kinds:
            self._check_unlocked(kind)
        outputs = machine.apply(*operands)
        return Work(kinds, self._per_belt(name), tuple(map(str, inputs)), outputs, runs)

    def mixing(self, color: str, ingredients: Sequence[str], runs: Fraction) -> Work:
        """The stock rule set has no machine that mixes, but the game has."""
        if "mix" in self._registry.machines:
            return self.work("mix", ingredients, runs)
        self._check_unlocked(MIXER)
        return Work((MIXER,), self._per_belt("mix"), tuple(ingredients), (color,), runs)

    def _rotators(self, turns: int) -> tuple[Kind, ...]:
        if turns and ROTATORS[turns].level <= self._level:
            return (ROTATORS[turns],)
        return (ROTATORS[1],) * turns

    def _per_belt(self, name: str) -> Fraction:
        building = self._buildings.get(name)
        if building and building.speed:
            return Fraction(self._game.belt_speed / building.speed).limit_denominator()
        return Fraction(self._game.buildings_per_belt.get(name, 1))

    def _check_unlocked(self, kind: Kind) -> None:
        if kind.level > self._level:
            raise InputError(
                f"this factory needs the {kind.name}, which is the reward of level {kind.level}"
            )

    def _custom(self, machine: Operation) -> Kind:
        name = machine.name
        building = self._buildings.get(name) or Building(name)
        if name in _NEED_WIRES:
            raise _refusal(name, "it needs wires")
        for port in (*machine.operands, *machine.outputs):
            if not _is_belt(port):
                raise _refusal(name, f"its {port.name} is a setting or a signal, and not a belt")
        counts = inputs, outputs = len(machine.operands), len(machine.outputs)
        if counts not in _STOCK_PORTS:
            raise _refusal(name, f"no stock building has {inputs} belts in and {outputs} out")
        if not _stands_like_stock(machine, building):
            raise _refusal(name, "its Building has ports, pins or a footprint of its own")
        if building.waits != "all" or building.spill:
            raise _refusal(name, "it is a router, whose outputs a plan cannot foresee")
        if not name.isascii():
            raise _refusal(name, "a blueprint's string holds only names in ASCII")
        level = (building.unlock_level or 1) - 1
        ports = along_the_top(inputs), along_the_top(outputs)
        code = f"{building.variant_of}-shapex_{name}" if building.variant_of else f"shapex_{name}"
        return Kind(name, code, level, *ports, width=max(counts))


def _stands_like_stock(machine: Operation, building: Building) -> bool:
    """Whether it is one tile deep, with inputs along the bottom and outputs along the top."""
    usual = {port.name: ("bottom", at) for at, port in enumerate(machine.operands)}
    usual |= {port.name: ("top", at) for at, port in enumerate(machine.outputs)}
    size = max(len(machine.operands), len(machine.outputs)), 1
    return (
        "belts" in building.layers
        and not building.pins
        and building.ports.items() <= usual.items()
        and tuple(building.size or size) == size
    )


def _is_belt(port: Port) -> bool:
    return any(member.name in ("shape", "paint") for member in port.type.members)


def _refusal(machine: str, reason: str) -> InputError:
    return InputError(f"the machine {machine} cannot be placed: {reason}")
