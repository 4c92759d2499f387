"""The two built-in games, and how a registry's game is found. All else is free of their names."""

from functools import lru_cache

from shapex_core import Registry, Rules
from shapex_solver.engine.guide import Guide
from shapex_solver.game import Game
from shapex_solver.games.shapez1.game import Shapez1
from shapex_solver.games.shapez2.game import Shapez2


def built_in(rules: Rules) -> list[Guide]:
    return [Shapez1(rules), Shapez2(rules)]


def game_of(registry: Registry) -> Game | None:
    """The game of the nearest rule set that has one.

    The built-in games count even where the solver is not among the plugins, as in
    `Registry(STOCK)`. The stock rule set has the machines of shapez 1, so it has that game too.
    """
    rules = registry.rules
    games = {game.name: game for game in [*built_in(rules), *Game.offered(registry).values()]}
    names = [name for name in games if rules.extends(name)]

    def depth(name: str) -> int:
        is_at_hand = len(names) > 1 and name in registry.rule_sets
        return sum(map(registry.with_rules(name).rules.extends, names)) if is_at_hand else 0

    if not names:
        return Shapez1(rules) if rules.extends("shapex") else None
    return games[rules.name if rules.name in games else max(names, key=depth)]


@lru_cache(maxsize=8)  # Recognising takes as long as a quick search.
def guide_of(registry: Registry) -> Guide:
    """The built-in game that recognises most of the machines, or a blank guide if neither does."""
    guides = Guide(registry.rules), *built_in(registry.rules)
    return max(guides, key=lambda guide: sum(map(guide.recognises, registry.machines.values())))
