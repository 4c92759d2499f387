"""From a shape to a blueprint: plan it, make the plan a network, and lay that out."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from math import ceil
from time import monotonic
from typing import Any

from shapex_blueprint.answer import Blueprint, Placed
from shapex_blueprint.buildings import BLUEPRINTS_LEVEL, STORAGE
from shapex_blueprint.layout import lay_out
from shapex_blueprint.machines import Machines
from shapex_blueprint.network import Network, can_be_halved
from shapex_core import InputError, Program, Registry, Shape
from shapex_plan import plan
from shapex_solver import Game, Options

_MOST_MACHINES = 400
_MOST_BLOCKS = 80
_MOST_BELTS = 16


def blueprint(
    target: Shape | str | Program,
    registry: Registry,
    *,
    belts: float = 1,
    level: int | None = None,
    sources: Iterable[Shape | str] | None = None,
    also: Iterable[Shape | str] = (),
    use: Collection[str] = (),
    without: Collection[str] = (),
    any_rotation: bool = False,
    effort: float | None = None,
    timeout: float | None = None,
    progress: Callable[[float, int | None], object] | None = None,
) -> Blueprint:
    """Place a factory for shapez 1 that fills `belts` belts with a shape, or that runs a program.

    `level` is the last level that the player has completed; by default, every building is used.
    Under the default rule set, a shape is planned under `shapez1`, so the registry must have that.
    The other options are those of `plan`. What cannot be placed raises an `InputError`.
    """
    start = monotonic()
    if not isinstance(target, Shape | str | Program):
        raise InputError(f"a blueprint makes one shape, or runs one program, not {target!r:.40}")
    if isinstance(target, Program):
        registry = registry.with_rules(target.rules or registry.rules.name)
    elif registry.rules.name == "shapex":  # It starts from whole windmills, which no map has.
        registry = registry.with_rules("shapez1")
    game, level = _game_of(registry), _checked(level)
    found = plan(
        target,
        registry,
        belts=belts,
        sources=sources,
        also=also,
        use=use,
        without=without,
        any_rotation=any_rotation,
        effort=effort,
        timeout=timeout,
        progress=progress,
    )
    if found.program is None:
        return Blueprint(found.target, found.status, found.reason)
    machines, notes = Machines(registry, game, level), []
    figures = found.as_json()
    if (network := _network(figures, machines, level)) is None:
        tree = plan(found.program, registry, belts=figures["goals"][0]["belts"])
        network = _network(tree.as_json(), machines, level)
        assert network  # A program's steps run whole numbers of times.
        notes.append(
            "The plan shares a belt in a ratio that splitters cannot keep, so this factory has no "
            f"merges. Its buildings come to {(tree.total or 0) - (found.total or 0)} more."
        )

    def pulse() -> None:
        if progress:
            progress(monotonic() - start, found.total)

    if (layout := lay_out(network, level, pulse)) is None:
        return Blueprint(found.target, "gave_up", "no room was found for this factory's belts")
    notes += _warnings(network, machines, level)
    placed = Placed(layout, network.machines, registry.rules)
    return Blueprint(found.target, "solved", None, tuple(notes), placed)


def _game_of(registry: Registry) -> Game:
    game, rules = Options().game(registry), registry.rules
    if game and game.name == "shapez2":
        raise InputError(
            "there are no blueprints for shapez 2 yet: its layouts could not be checked in the game"
        )
    if not game or game.name != "shapez1" or (rules.width, rules.max_layers) != (4, 4):
        raise InputError(f"blueprints are for shapez 1, and the rule set {rules.name} is not")
    return game


def _checked(level: object) -> int:
    if level is None:
        return 10**6
    if isinstance(level, bool) or not isinstance(level, int):
        raise InputError(f"the level must be a whole number, not {level!r:.40}")
    if level < BLUEPRINTS_LEVEL:
        raise InputError(
            f"the game pastes nothing until level {BLUEPRINTS_LEVEL} is completed, which unlocks "
            f"blueprints; the level given is {level}"
        )
    return level


def _network(figures: dict[str, Any], machines: Machines, level: int) -> Network | None:
    """From a plan as JSON. None if its loads cannot be had by halving."""
    paints, belts = figures["paints"], _exact(figures["goals"][0]["belts"])
    mixers = sum(paint["mixers"] for paint in paints.values())
    _check_size(figures["total"] + mixers, _MOST_MACHINES, "machines")
    _check_size(ceil(belts), _MOST_BELTS, "belts of the goal")
    steps = [
        machines.mixing(color, paint["ingredients"], _exact(paint["amount"]))
        for color, paint in paints.items()
        if paint["ingredients"]
    ]
    steps += [
        machines.work(step["machine"], step["operands"], _exact(step["runs"]))
        for step in figures["steps"]
    ]
    if not can_be_halved(steps, belts):
        return None
    goals = [route["item"] for route in figures["routes"] if route["to"] == "goal"]
    network = Network(steps, goals, belts, level)
    _check_size(len(network.blocks), _MOST_BLOCKS, "groups of machines and junctions")
    return network


def _exact(number: float) -> Fraction:
    return Fraction(number).limit_denominator()


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise InputError(
            f"this factory has {size:,} {what}, and a blueprint has at most {most} "
            "(ask for fewer belts, and paste it several times)"
        )


def _warnings(network: Network, machines: Machines, level: int) -> Iterable[str]:
    if network.loops and level < STORAGE.level:
        yield (
            "This factory may stay well under its rate: the halves of a cut shape meet again, and "
            f"the first to arrive needs a storage to wait in, the reward of level {STORAGE.level}. "
            "If it is too slow, paste a second one."
        )
    for machine, plugin in machines.mods.items():
        yield f"The machine {machine} needs the mod of the plugin {plugin}, with its default id."
