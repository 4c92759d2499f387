"""A program seen as a factory: what each step feeds, and how much must pass through it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import attrs

from shapex_core import VM, InputError, Name, Port, Program, Register, Registry, Shape, Step

_GOAL = Register(100)
_DISCARD = Name("_")
Amount = int | Fraction


@attrs.frozen(eq=False)
class Item:
    """A value on its way. One that no station makes is a setting, such as a number of turns."""

    value: Any
    text: str | None


@attrs.frozen(eq=False)
class Station:
    """One use of a machine, with an item for each operand.

    A source of shapes has no machine. Nor has a *merger*, which joins its inputs into one belt.
    """

    machine: str | None
    inputs: tuple[Item, ...]
    outputs: tuple[Item, ...]
    line: int | None = None
    shares: tuple[Fraction, ...] = ()
    """For a merger, the part of its output that each input brings."""


@attrs.frozen(eq=False)
class Flow:
    """Stations, each after those that feed it. The goal is what the program leaves in R100."""

    registry: Registry = attrs.field(repr=False)
    stations: tuple[Station, ...]
    goal: Item | None
    _places: Mapping[Item, Register | Name] = attrs.field(repr=False)
    _given_runs: Mapping[Station, Amount] | None = attrs.field(default=None, repr=False)
    _given_goals: Mapping[Item, Amount] | None = attrs.field(default=None, repr=False)

    @staticmethod
    def of(
        registry: Registry, runs: Mapping[Station, Amount], goals: Mapping[Item, Amount]
    ) -> Flow:
        """A flow that no program spells, so it may have mergers, fractions and several goals."""
        return Flow(registry, tuple(runs), next(iter(goals)), {}, runs, goals)

    @staticmethod
    def trace(program: Program, registry: Registry) -> Flow:
        """Run a program from empty registers, and follow its values."""
        vm = VM(registry.with_rules(program.rules or registry.rules.name))
        vm.load(program)
        tracer = _Tracer(vm.registry)
        while step := vm.step():
            try:
                tracer.follow(step)
            except InputError as error:
                error.at(program.source, step.instruction.line)
                raise
        goal = tracer.contents.get(_GOAL)
        filled = goal if goal and goal.value is not None else None
        return Flow(vm.registry, tuple(tracer.stations), filled, tracer.places)

    def without(self, stations: Collection[Station]) -> Flow:
        """Leave stations out. What they made becomes a setting of those that take it."""
        return attrs.evolve(self, stations=tuple(s for s in self.stations if s not in stations))

    @property
    def goals(self) -> Mapping[Item, Amount]:
        """How many of each are finished for one `goal`, which is the first."""
        return self._given_goals or ({self.goal: 1} if self.goal else {})

    @cached_property
    def runs(self) -> Mapping[Station, Amount]:
        """How often each station runs for one finished item: as its most demanded output needs."""
        if self._given_runs is not None:
            return self._given_runs
        demand = Counter([self.goal])
        runs = {}
        for station in reversed(self.stations):
            runs[station] = max((demand[item] for item in station.outputs), default=0)
            for item in station.inputs:
                if item.value is not None:
                    demand[item] += runs[station]
        return runs

    @cached_property
    def takers(self) -> Mapping[Item, Sequence[Station]]:
        """For each item that a station makes, who takes it: a station once for each operand."""
        takers: dict[Item, list[Station]] = {}
        for station in self.stations:
            for item in station.inputs:
                if item in takers:
                    takers[item].append(station)
            takers |= {item: [] for item in station.outputs if item.value is not None}
        return takers

    @cached_property
    def trash(self) -> Mapping[Item, Amount]:
        """How many of each item are made beyond demand, for one finished item."""
        spare = {
            item: self.runs[station] - self.goals.get(item, 0)
            for station in self.stations
            for item in station.outputs
            if item in self.takers
        }
        for station in self.stations:
            for port, item in enumerate(station.inputs):
                if item in spare:
                    share = station.shares[port] if station.shares else 1
                    spare[item] -= share * self.runs[station]
        return {item: count for item, count in spare.items() if count}

    def _place(self, item: Item) -> str | None:
        """Where the program put an item; None if it threw the item away."""
        place = self._places.get(item, _DISCARD)
        return None if place == _DISCARD else str(place)


class _Tracer:
    def __init__(self, registry: Registry) -> None:
        self.stations: list[Station] = []
        self.contents: dict[object, Item] = {}
        self.places: dict[Item, Register | Name] = {}
        self._registry = registry
        self._sources: dict[Shape, Item] = {}

    def follow(self, step: Step) -> None:
        instruction = step.instruction
        spelt_out = zip(instruction.operands, step.inputs, step.input_texts, strict=True)
        items = [self.contents.get(operand) or self._literal(*rest) for operand, *rest in spelt_out]
        if instruction.machine:
            left_out = self._registry.machine(instruction.machine).operands[len(items) :]
            inputs = (*items, *map(self._default, left_out))
            items = list(map(Item, step.outputs, step.output_texts))
            self.stations.append(
                Station(instruction.machine, inputs, tuple(items), instruction.line)
            )
        self.contents.update(zip(instruction.outputs, items, strict=True))
        self.places.update(zip(items, instruction.outputs, strict=True))

    def _default(self, port: Port) -> Item:
        value = None if port.default is None else port.type.parse(port.default)
        return self._literal(value, port.default)

    def _literal(self, value: object, text: str | None) -> Item:
        if not isinstance(value, Shape):
            return Item(value, text)
        if value not in self._sources:
            self._sources[value] = Item(value, text)
            self.stations.append(Station(None, (), (self._sources[value],)))
        return self._sources[value]
