"""The two forms of a recipe: a set of steps, and those steps wired together."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

import attrs

from shapex_solver.cost import Cost
from shapex_solver.engine.bench import Step

Recipe = frozenset[Step]
"""Steps that together make a shape. A union of recipes pays once for what they share."""


class Wire(NamedTuple):
    """A shape, and which output of which node it is. A source has no node."""

    code: str
    node: "WiredStep | None" = None
    output: int = 0


@attrs.define(eq=False)
class WiredStep:
    """A step with its inputs connected. It becomes one instruction."""

    step: Step
    inputs: tuple[Wire, ...]

    @property
    def outputs(self) -> list[Wire]:
        return [Wire(code, self, at) for at, code in enumerate(self.step.outputs) if code]


def in_fixed_order(steps: Iterable[Step]) -> list[Step]:
    """A set's own order differs from run to run, and the answers should not."""
    return sorted(steps, key=lambda s: (s.inputs, str(s.outputs), s.machine, _settings(s)))


def _settings(step: Step) -> list[str]:
    return [operand if isinstance(operand, str) else "" for operand in step.action.operands]


def wire_up(steps: Iterable[Step], ground: Mapping[str, Wire]) -> dict[str, Wire]:
    """Connect steps, starting from the ground. Each shape comes from the first that can make it."""
    wires = dict(ground)
    waiting = in_fixed_order(steps)
    while step := next((s for s in waiting if all(map(wires.__contains__, s.inputs))), None):
        waiting.remove(step)
        for wire in WiredStep(step, tuple(wires[code] for code in step.inputs)).outputs:
            wires.setdefault(wire.code, wire)
    return wires


def steps_of(result: Wire, given: Container[object] = ()) -> list[WiredStep]:
    """The nodes that a result needs beside `given` shapes, each just before its first use."""
    ordered: dict[WiredStep, None] = {}
    _visit([result], given, ordered)
    return list(ordered)


def _visit(wires: Iterable[Wire], given: Container[object], ordered: dict[WiredStep, None]) -> None:
    for code, node, _ in wires:
        if node and node not in ordered and code not in given:
            _visit(node.inputs, given, ordered)
            ordered[node] = None


def price_of(result: Wire, cost: Cost) -> float:
    """Where items are used up, demand flows backwards from one finished item."""
    demand = Counter([result])
    total = 0.0
    for node in reversed(steps_of(result)):
        runs = max(demand[wire] for wire in node.outputs) if cost.uses_up else 1
        total += runs * cost.price(node.step.machine)
        for wire in node.inputs:
            demand[wire] += runs
    return total
