"""Turns a wired recipe into instructions, with registers for its shapes."""

from collections.abc import Sequence
from itertools import count

from shapex_core import Instruction, Register
from shapex_solver.engine.bench import SHAPE
from shapex_solver.engine.recipe import Wire, steps_of

ANSWER = Register(100)


def instructions(result: Wire, sources: Sequence[str]) -> list[Instruction]:
    nodes = steps_of(result)
    last_use = {wire: at for at, node in enumerate(nodes) for wire in node.inputs}
    used = [wire for wire in map(Wire, sources) if wire in last_use or wire == result]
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
        listing.append(Instruction(node.step.machine, operands, outputs))
    return listing if nodes else [*listing, Instruction(None, [homes[result]], [ANSWER])]
