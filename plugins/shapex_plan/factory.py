"""What a program costs as a factory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple

import attrs

from shapex_core import InputError, Paint, Program, Registry, Shape
from shapex_draw import Flow, Item, Station
from shapex_plan.paints import PaintSupply, supplies
from shapex_plan.rates import Rates, exact

_MOST_RUNS = 10**9
Destination = int | Literal["goal", "trash"]


class Route(NamedTuple):
    """Where an item comes from (a step's number, or None for a source), and how many go where."""

    item: Item
    origin: int | None
    shares: Mapping[Destination, int]


@attrs.frozen(eq=False)
class Factory:
    """The steps that a program's goal needs. Counts of items are for one finished item."""

    program: Program
    goal: Shape
    flow: Flow
    rates: Rates
    belts: Fraction

    @staticmethod
    def of(program: Program, registry: Registry, rates: Rates, belts: Fraction) -> Factory:
        flow = Flow.trace(program, registry)
        for station in flow.stations:
            if station.machine and registry.machine(station.machine).stateful:
                raise InputError(
                    f"{station.machine} has memory or dice, so a factory's output would vary",
                    source=program.source,
                    line=station.line,
                )
        if flow.goal is None or not isinstance(flow.goal.value, Shape):
            raise InputError(
                "the program leaves no shape in r100, so there is no factory to plan",
                source=program.source,
            )
        _check_runs(flow, program.source)
        needed = flow.without({*_idle(flow), *_paint_mixers(flow, rates.game.mixer)})
        return Factory(program, flow.goal.value, needed, rates, belts)

    @cached_property
    def steps(self) -> Mapping[Station, int]:
        """The number of each station that has a machine."""
        machines = (station for station in self.flow.stations if station.machine)
        return {station: number for number, station in enumerate(machines, 1)}

    @cached_property
    def buildings(self) -> Mapping[Station, int]:
        """Each step's buildings, and the extractors of each source that the game mines."""
        counts, extractors = {}, self.rates.game.extractors_per_belt
        for station, runs in self.flow.runs.items():
            if station.machine:
                rate = self.rates.for_a_belt(station.machine, [i.text for i in station.inputs])
                counts[station] = ceil(rate * runs * self.belts)
            elif extractors and station.outputs[0].value in self.flow.registry.rules.raw_shapes:
                counts[station] = ceil(exact(extractors) * runs * self.belts)
        return counts

    @property
    def by_machine(self) -> dict[str, int]:
        return _summed((station.machine, self.buildings[station]) for station in self.steps)

    @property
    def total(self) -> int:
        return sum(self.by_machine.values())

    @property
    def beside(self) -> dict[str, int]:
        """The buildings that the total leaves out."""
        for_paint = sum(paint.extractors for paint in self.paints)
        return {
            "extractor": sum(self.extractors.values()) + for_paint,
            "mixer": sum(paint.mixers for paint in self.paints),
        }

    @property
    def burden(self) -> tuple[int, int, int]:
        """What to minimise: the buildings, then the extractors and mixers, then the steps."""
        return self.total, sum(self.beside.values()), len(self.steps)

    @property
    def raw(self) -> dict[str, int]:
        return _summed((each.outputs[0].text, self.flow.runs[each]) for each in self._sources)

    @property
    def extractors(self) -> dict[str, int]:
        mined = (source for source in self._sources if source in self.buildings)
        return _summed((source.outputs[0].text, self.buildings[source]) for source in mined)

    @property
    def trash(self) -> dict[str, int]:
        return _summed((item.text, count) for item, count in self.flow.trash.items())

    @property
    def assumed(self) -> list[str]:
        """The machines whose speed is not known."""
        return list(filter(self.rates.is_assumed, self.by_machine))

    @cached_property
    def paints(self) -> list[PaintSupply]:
        used = Counter[str]()
        for station in self.steps:
            portion = self.rates.paint_for_a_run(station.machine)
            ports = self.flow.registry.machine(station.machine or "").operands
            for port, item in zip(ports, station.inputs, strict=True):
                member = port.type.member_of(item.value) or port.type
                if member.annotation is Paint and item.text and item not in self.flow.takers:
                    used[item.text] += portion * self.flow.runs[station]
        return supplies(used, self.rates, self.belts)

    def routes(self, station: Station) -> Iterator[Route]:
        flow = self.flow
        for item in filter(flow.takers.__contains__, station.outputs):
            shares = Counter[Destination]()
            for taker in flow.takers[item]:
                shares[self.steps[taker]] += flow.runs[taker]
            shares["goal"] = int(item is flow.goal)
            shares["trash"] = flow.trash.get(item, 0)
            yield Route(item, self.steps.get(station), +shares)

    @property
    def _sources(self) -> list[Station]:
        return [station for station in self.flow.stations if not station.machine]


def _check_runs(flow: Flow, source: str | None) -> None:
    """`flow.runs` would count to the end, and counts that double at each step fill the memory."""
    demand = Counter([flow.goal])
    for station in reversed(flow.stations):
        runs = max((demand[item] for item in station.outputs), default=0)
        if runs > _MOST_RUNS:
            message = f"one finished item needs more than {_MOST_RUNS:,} runs of this step"
            raise InputError(message, source=source, line=station.line)
        for item in station.inputs:
            demand[item] += 0 if item.value is None else runs


def _idle(flow: Flow) -> list[Station]:
    return [station for station, runs in flow.runs.items() if not runs]


def _paint_mixers(flow: Flow, mixer: str | None) -> list[Station]:
    """Mixers that only plain paints feed. They are counted with the paints, as all mixers are."""
    mixers: list[Station] = []
    mixed: set[Item] = set()
    for station in flow.stations:
        is_plain = all(item in mixed or item not in flow.takers for item in station.inputs)
        if mixer and station.machine == mixer and is_plain:
            ports = flow.registry.machine(mixer).outputs
            if all(port.type.annotation is Paint for port in ports):
                mixers.append(station)
                mixed.update(station.outputs)
    return mixers


def _summed(pairs: Iterator[tuple[str | None, int]]) -> dict[str, int]:
    sums = Counter[str]()
    for name, count in pairs:
        sums[str(name)] += count
    return dict(sums)
