"""Asks a `Game` for its figures, proofs and recipes, and trusts it no further than it must.

A fault in a game's code becomes a `PluginError` that names the game. A recipe counts only as the
steps that the runner repeats with the attempt's own machines, from the attempt's own sources.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from math import inf

from shapex_core import VM, InputError, PluginError, Program, Registry, Shape, ShapexError
from shapex_solver.engine.actions import SHAPE
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.budget import Budget, ExhaustedError
from shapex_solver.engine.guide import Guide
from shapex_solver.engine.recipe import ANSWER
from shapex_solver.game import Game

_WORK_OF_A_REPLAY = 300


def check_figures(game: Game) -> None:
    """Raise `PluginError` now, so that the planner can count with the figures unguarded."""
    with _blaming(game, "its figures"):
        tables = game.buildings_per_belt, game.buildings_in_a_row, game.litres_per_run
        figures = [figure for table in tables for figure in table.values()]
        for _, buildings, paint in game.variants.values():
            figures += buildings, paint
        for figure in *figures, game.belt_speed, game.extractors_per_belt or 1:
            if not (isinstance(figure, int | float) and 0 < figure < inf):
                raise PluginError(f"each must be a number above 0, not {figure!r}")
        if not all(isinstance(text, str) for text in (game.title or "", *game.mined_paints)):
            raise PluginError("the title and the mined paints must be texts")
        if any(isinstance(each, str) or not list(each) for each in game.upgrades.values()):
            raise PluginError("an upgrade has a list of what it speeds up")
        if (game.mixer or game.mixtures) and game.mixer not in game.buildings_per_belt:
            raise PluginError(f"buildings_per_belt lacks the mixer, {game.mixer!r}")
        if any(len(ingredients) != 2 for ingredients in game.mixtures.values()):
            raise PluginError("a mixture has two ingredients")


def ask_for_proof(game: Game, attempt: Attempt) -> str | None:
    """The game's reason why there is no recipe. Another's machine voids any proof."""
    is_built_in = isinstance(game, Guide)
    plugin = None if is_built_in else _plugin_of(game.name, attempt.toolset.registry)
    with _blaming(game, "why_impossible", attempt.budget):
        machines = attempt.toolset.machines.values()
        if not all(each.plugin == plugin or game.recognises(each) for each in machines):
            return None
        if not isinstance(reason := game.why_impossible(attempt.query), str | None):
            raise PluginError(f"it must return a text or None, not {reason!r:.40}")
        return reason if is_built_in or not reason else f"{reason} (says the game {game.name})"


def ask_for_recipes(game: Game, attempt: Attempt) -> None:
    """Offer the attempt each of the game's recipes, for as long as the budget lasts."""
    with _blaming(game, "recipes", attempt.budget):
        for program in game.recipes(attempt.query):
            if not isinstance(program, Program):
                raise PluginError(f"it must give Programs, not {program!r:.40}")
            _replay(program, attempt)
            attempt.budget.spend(_WORK_OF_A_REPLAY)


def _replay(program: Program, attempt: Attempt) -> None:
    runner, registry, steps = attempt.runner, attempt.toolset.registry, set()
    vm = VM(registry)
    vm.load(program)
    while ran := vm.step():
        if operation := attempt.toolset.machines.get(ran.instruction.machine or ""):
            given = zip(ran.inputs, ran.input_texts, strict=True)
            operands = [SHAPE if isinstance(value, Shape) else text for value, text in given]
            defaults = [port.default for port in operation.operands[len(operands) :]]
            action = runner.action_with(operation.name, (*operands, *defaults))
            inputs = tuple(str(value) for value in ran.inputs if isinstance(value, Shape))
            steps.add(runner.perform(action, inputs))
    used = [registry.machine(each.machine) for each in program.instructions if each.machine]
    if (made := vm.read(ANSWER.number)) in attempt.query.goals:
        attempt.offer_recipe(frozenset(steps))
    elif not any(each.machine.replaces for each in used):  # That would not be the game's fault.
        raise PluginError(f"its recipe for {attempt.target} makes {made or 'nothing'}")


@lru_cache(maxsize=8)
def _plugin_of(name: str, registry: Registry) -> str | None:
    """Who offers the game: the plugin without which it is gone, or else that of its rule set."""
    rule_maker = None
    for plugin in registry.plugins:
        try:
            with suppress(PluginError):
                if name not in Game.offered(registry.without(plugin.name)):
                    return plugin.name
        except InputError:
            rule_maker = plugin.name
    return rule_maker


@contextmanager
def _blaming(game: Game, subject: str, budget: Budget | None = None) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as fault:
        # The end of the budget, and whatever the caller's `progress` raises, only pass through.
        if isinstance(fault, ExhaustedError) or (budget and budget.is_reporting):
            raise
        cause = fault if isinstance(fault, ShapexError) else f"{type(fault).__name__}: {fault}"
        raise PluginError(f"the game {game.name}: {subject}: {cause}") from fault
