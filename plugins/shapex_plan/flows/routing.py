"""From runs that balance to belts between ports, or to the loop that forbids them.

A step is *placed* once the steps before it have made all that it takes. What they made and nothing
took yet is on *offer*. A port takes from as few offers as it can, and needs a merger for several.

For `RuCuRuCu`, the last swapper offers half an item of the goal, and a rotator offers the other
half. No offer is enough by itself, so a merger joins them.

Runs can balance and yet never start, if a step needs what only a later one makes. Then some steps
are never placed, and going from each to the maker of what it lacks leads round a *loop*.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction

import attrs

from shapex_core import Registry, Shape
from shapex_draw import Flow, Item, Station

Runs = Mapping[Station, Fraction]
"""By the pool's steps and sources, and by *deliveries*, which take a shape and give a goal."""
Loop = list[tuple[Station, Item]]
"""Each step on it, with what it makes for the next."""
_Shares = dict[Item, Fraction]


def in_order(runs: Runs) -> tuple[list[Station], Loop]:
    """The stations that can be placed, and a loop if that is not all of them."""
    stock = defaultdict[Item, Fraction](Fraction)
    needs = {station: Counter(filter(_is_shape, station.inputs)) for station in runs}

    def lacking(station: Station) -> Item | None:
        return next((i for i, n in needs[station].items() if stock[i] < n * runs[station]), None)

    placed: list[Station] = []
    waiting = list(runs)
    while station := next((each for each in waiting if not lacking(each)), None):
        waiting.remove(station)
        placed.append(station)
        for item, count in needs[station].items():
            stock[item] -= count * runs[station]
        for item in station.outputs:
            stock[item] += runs[station]
    trail: Loop = []
    station = waiting[0] if waiting else None
    while station and (wanted := lacking(station)):
        station = next((maker for maker in waiting if wanted in maker.outputs), None)
        if station and (station, wanted) in trail:
            return placed, trail[trail.index((station, wanted)) :]
        trail += [(station, wanted)] if station else []
    return placed, []


class Router:
    """Lays the belts between stations that are in order. Each output becomes an item of its own."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._runs: dict[Station, Fraction] = {}
        self._offers: defaultdict[Item, _Shares] = defaultdict(dict)
        self._delivered: defaultdict[Item, _Shares] = defaultdict(dict)

    def place(self, station: Station, runs: Fraction) -> None:
        if station.inputs and not station.machine:
            self._delivered[station.outputs[0]] |= self._take(station.inputs[0], runs)
            return
        inputs = [
            self._merged(self._take(i, runs), i) if _is_shape(i) else i for i in station.inputs
        ]
        outputs = tuple(map(attrs.evolve, station.outputs))
        self._runs[Station(station.machine, tuple(inputs), outputs)] = runs
        for pooled, own in zip(station.outputs, outputs, strict=True):
            self._offers[pooled][own] = runs

    def flow(self, goals: Mapping[Item, Fraction]) -> Flow:
        """The stations are sorted so that a branch of the factory stays together."""
        ends = {self._merged(self._delivered[goal], goal): amount for goal, amount in goals.items()}
        makers = {item: station for station in self._runs for item in station.outputs}
        runs: dict[Station, Fraction] = {}

        def visit(item: Item) -> None:
            if (station := makers.get(item)) and station not in runs:
                for each in station.inputs:
                    visit(each)
                runs[station] = self._runs[station]

        for end in ends:
            visit(end)
        return Flow.of(self._registry, runs, ends)

    def _take(self, item: Item, amount: Fraction) -> _Shares:
        """From the smallest offer that is enough, or else from the largest first."""
        offers, taken = self._offers[item], {}
        while amount:
            enough = [each for each in offers if offers[each] >= amount]
            size = offers.__getitem__
            chosen = min(enough, key=size) if enough else max(offers, key=size)
            taken[chosen] = min(amount, offers[chosen])
            offers[chosen] -= taken[chosen]
            amount -= taken[chosen]
        return taken

    def _merged(self, parts: _Shares, like: Item) -> Item:
        if len(parts) == 1:
            return next(iter(parts))
        total, merged = sum(parts.values(), Fraction()), attrs.evolve(like)
        shares = tuple(amount / total for amount in parts.values())
        self._runs[Station(None, tuple(parts), (merged,), shares=shares)] = total
        return merged


def _is_shape(item: Item) -> bool:
    return isinstance(item.value, Shape)
