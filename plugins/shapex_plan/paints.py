"""From the paints that a factory uses to those that it mixes them from."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from shapex_plan.rates import Game


class PaintSupply(NamedTuple):
    """`amount` is for one finished item, and includes what goes into other colours."""

    color: str
    amount: Fraction
    ingredients: tuple[str, ...]
    mixers: int
    extractors: int


def supplies(used: Mapping[str, int], game: Game, belts: Fraction) -> list[PaintSupply]:
    """Each colour comes after its ingredients."""
    amounts = {color: Fraction(amount) for color, amount in used.items()}
    mixed = []
    for color, ingredients in game.mixtures.items():
        if amount := amounts.pop(color, None):
            mixers = ceil(amount * belts * game.mixers)
            mixed.append(PaintSupply(color, amount, ingredients, mixers, 0))
            for each in ingredients:
                amounts[each] = amounts.get(each, 0) + amount * game.ingredient_share
    plain = [
        PaintSupply(
            color, amount, (), 0, ceil(amount * belts * game.paint_extractors.get(color, 0))
        )
        for color, amount in sorted(amounts.items(), reverse=True)
    ]
    return plain + mixed[::-1]
