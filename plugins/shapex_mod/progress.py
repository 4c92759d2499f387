"""How a plugin adds to the game's levels, upgrades and map."""

from collections.abc import Mapping, Sequence

from shapex_core import Extension, Shape
from shapex_mod.fields import Fields, is_whole, is_words
from shapex_mod.game import LAST_TIER, STOCK_LEVELS, UPGRADES

_AMOUNT = "a whole number from 1"
_CODE = "a shape's code"


class Level(Extension):
    """A goal: deliver `amount` of `shape`, and get the buildings that `unlocks` names.

    Levels follow the game's own, in the order offered. One with a `number` replaces the goal of
    that stock level instead, and adds to its reward. The player reads `title` and `description`
    with the reward; by default they are those of the buildings.
    """

    __slots__ = ("amount", "description", "name", "number", "shape", "title", "unlocks")

    def __init__(
        self,
        name: str,
        *,
        shape: Shape | str,
        amount: int,
        unlocks: Sequence[str] = (),
        number: int | None = None,
        title: str | None = None,
        description: str | None = None,
    ) -> None:
        fields = Fields(f"level {name}")
        fields.check("shape", shape, isinstance(shape, Shape | str), _CODE)
        fields.check("amount", amount, is_whole(amount), _AMOUNT)
        fields.check("unlocks", unlocks, is_words(unlocks), "a list of buildings' names")
        is_number = number is None or is_whole(number, 1, STOCK_LEVELS)
        fields.check("number", number, is_number, f"that of a stock level, 1 to {STOCK_LEVELS}")
        fields.text("title", title)
        fields.text("description", description)
        self.name = name
        self.shape: str = str(shape)
        self.amount: int = amount
        self.unlocks: tuple[str, ...] = tuple(unlocks)
        self.number: int | None = number
        self.title: str | None = title
        self.description: str | None = description

    def __repr__(self) -> str:
        return f"<Level {self.name}>"


class Upgrade(Extension):
    """New costs for one of the game's upgrades: `belt`, `miner`, `processors` or `painting`.

    `costs` gives the whole cost of a tier, as amounts by shape. Tier 1 is the first purchase.
    """

    __slots__ = ("costs", "name")

    def __init__(self, name: str, *, costs: Mapping[int, Mapping[str, int]]) -> None:
        fields = Fields(f"upgrade {name}")
        fields.choice("name", name, UPGRADES)
        are_costs = isinstance(costs, Mapping) and all(
            isinstance(cost, Mapping) and cost for cost in costs.values()
        )
        fields.check("costs", costs, are_costs, 'like {3: {"CuCuCuCu": 2000}}')
        for tier, cost in costs.items():
            fields.check("tier", tier, is_whole(tier, 1, LAST_TIER), f"1 to {LAST_TIER}")
            for shape, amount in cost.items():
                fields.check(f"shape for tier {tier}", shape, isinstance(shape, Shape | str), _CODE)
                fields.check(f"amount of {shape}", amount, is_whole(amount), _AMOUNT)
        self.name = name
        self.costs: Mapping[int, Mapping[str, int]] = {
            tier: {str(shape): amount for shape, amount in cost.items()}
            for tier, cost in costs.items()
        }

    def __repr__(self) -> str:
        return f"<Upgrade {self.name}>"


class Resource(Extension):
    """Patches on the map, of the kind with this letter.

    `weight` is its share of the patches, beside the game's own: 100 for rectangles, 50 for circles.
    """

    __slots__ = ("kind", "name", "weight")

    def __init__(self, kind: str, *, weight: int = 30) -> None:
        fields = Fields(f"resource {kind}")
        is_letter = isinstance(kind, str) and len(kind) == 1 and kind.isascii() and kind.isalnum()
        fields.check("kind", kind, is_letter, "the letter of a kind")
        fields.check("weight", weight, is_whole(weight), _AMOUNT)
        # An extension's name is in lower case, and h is another kind than H.
        self.name = f"kind_{kind.lower()}" if kind.isupper() else f"kind_small_{kind}"
        self.kind: str = kind
        self.weight: int = weight

    def __repr__(self) -> str:
        return f"<Resource {self.kind}>"
