"""What the solver minimises."""

from collections.abc import Mapping
from math import inf

import attrs

from shapex_core import InputError


def _copied(prices: Mapping[str, float]) -> Mapping[str, float]:
    return dict(prices)


@attrs.frozen
class Cost:
    """A price for each run of a machine. `Cost()` counts instructions.

    `prices` is by the machine's name, and `default` is for the machines that it leaves out.

    With `uses_up`, a machine consumes its inputs, as in a factory. An instruction then runs, and is
    paid for, as often as its most demanded output is needed for one finished item. So the buildings
    for a belt are `Cost({"cut": 4, "rotate": 1, "stack": 8, "paint": 6}, uses_up=True)`.
    """

    prices: Mapping[str, float] = attrs.field(factory=dict, converter=_copied, hash=False)
    default: float = attrs.field(default=1, kw_only=True)
    uses_up: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        for price in self.default, *self.prices.values():
            if not (isinstance(price, int | float) and 0 < price < inf):
                raise InputError(f"a price must be a number above 0, not {price!r}")

    def price(self, machine: str) -> float:
        """The price of one run of this machine."""
        return self.prices.get(machine, self.default)
