"""The three forms of a recipe: a set of steps, those steps wired together, and a program.

For `CrCr----`, the set is {`cut` on `CuCuCuCu`, `paint r` on `CuCu----`}. Sets are quick to unite,
but do not say where an input comes from if two steps make it.

Wiring does. A *node* is a step with its inputs connected, and a *wire* is an output of a node, or a
source. The *ground* is the wires to start from. Here the painter takes the cutter's second wire.
The painter's wire leads back to all the rest, so as the *result* it stands for the whole recipe.

The program puts the wires into registers:

    r1 = CuCuCuCu
    r1, r2 = cut r1
    r100 = paint r2 r
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import attrs

from shapex_core import Instruction, Register
from shapex_solver.cost import Cost
from shapex_solver.engine.actions import SHAPE
from shapex_solver.engine.runner import Step

ANSWER = Register(100)
Recipe = frozenset[Step]
"""Steps that together make a shape. A union of recipes pays once for what they share."""


class Wire(NamedTuple):
    """A shape, and which output of which node it is. A source has no node."""

    code: str
    node: "WiredStep | None" = None
    output: int = 0


@attrs.define(eq=False)
class WiredStep:
    """A node. It becomes one instruction."""

    step: Step
    inputs: tuple[Wire, ...]

    @property
    def outputs(self) -> list[Wire]:
        return [Wire(code, self, at) for at, code in enumerate(self.step.outputs) if code]


def in_fixed_order(steps: Iterable[Step]) -> list[Step]:
    """A set's own order differs from run to run, and the answers should not."""
    return sorted(steps, key=lambda s: (s.inputs, str(s.outputs), s.action.machine, _settings(s)))


def _settings(step: Step) -> list[str]:
    return [operand if isinstance(operand, str) else "" for operand in step.action.operands]


def wire_up(steps: Iterable[Step], ground: Mapping[str, Wire]) -> dict[str, Wire]:
    """A wire for each shape that the steps reach from the ground: from the first that makes it."""
    wires = dict(ground)
    waiting = in_fixed_order(steps)
    while step := next((s for s in waiting if all(map(wires.__contains__, s.inputs))), None):
        waiting.remove(step)
        for wire in WiredStep(step, tuple(wires[code] for code in step.inputs)).outputs:
            wires.setdefault(wire.code, wire)
    return wires


def nodes_of(result: Wire, given: Container[object] = ()) -> list[WiredStep]:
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
    """The sum of the nodes' prices, each times the runs that one finished item takes.

    That is one run, unless items are used up. Then demand flows backwards from the result, and a
    node runs as often as its most demanded output is needed.
    """
    demand = Counter([result])
    total = 0.0
    for node in reversed(nodes_of(result)):
        runs = max(demand[wire] for wire in node.outputs) if cost.uses_up else 1
        total += runs * cost.price(node.step.action.machine)
        for wire in node.inputs:
            demand[wire] += runs
    return total


def instructions(result: Wire, sources: Sequence[str]) -> list[Instruction]:
    """The program. An output takes the lowest register whose wire has had its last use."""
    nodes = nodes_of(result)
    last_use = {wire: at for at, node in enumerate(nodes) for wire in node.inputs}
    used = [wire for wire in map(Wire, sources) if wire in last_use or wire == result]
    # The register of each wire that a later node will read.
    homes = {source: Register(number) for number, source in enumerate(used, 1)}
    listing = [Instruction(None, [source.code], [home]) for source, home in homes.items()]
    for at, node in enumerate(nodes):
        inputs = (homes[wire] for wire in node.inputs)
        operands = [next(inputs) if each is SHAPE else each for each in node.step.action.operands]
        homes = {wire: home for wire, home in homes.items() if last_use.get(wire, -1) > at}
        taken = {home.number for home in homes.values()}
        free = (Register(number) for number in count(1) if number not in taken)
        outputs = [
            ANSWER if (node, n) == (result.node, result.output) else next(free)
            for n in range(len(node.step.outputs))
        ]
        homes |= {wire: outputs[wire.output] for wire in node.outputs}
        listing.append(Instruction(node.step.action.machine, operands, outputs))
    # A result that is a source needs a copy, which is an instruction without a machine.
    return listing if nodes else [*listing, Instruction(None, [homes[result]], [ANSWER])]
