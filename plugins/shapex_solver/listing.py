"""Turns a recipe into a program: an order for its steps, and registers for its shapes."""

from collections.abc import Sequence
from itertools import count

from shapex_core import Instruction, Register
from shapex_solver.workshop import SHAPE, Recipe, Step, in_fixed_order

ANSWER = Register(100)


def instructions(recipe: Recipe, sources: Sequence[str], target: str) -> list[Instruction]:
    steps = _in_order(recipe, sources, target)
    last_use = {code: at for at, step in enumerate(steps) for code in step.inputs}
    used = [source for source in sources if source in last_use or source == target]
    homes = {source: Register(number) for number, source in enumerate(used, 1)}
    listing = [Instruction(None, [source], [home]) for source, home in homes.items()]
    for at, step in enumerate(steps):
        inputs = (homes[code] for code in step.inputs)
        operands = [next(inputs) if each is SHAPE else each for each in step.action.operands]
        homes = {code: home for code, home in homes.items() if last_use.get(code, -1) > at}
        taken = {home.number for home in homes.values()}
        free = (Register(number) for number in count(1) if number not in taken)
        answer = step.outputs.index(target) if target in step.outputs else None
        outputs = [ANSWER if n == answer else next(free) for n in range(len(step.outputs))]
        homes = {c: home for c, home in zip(step.outputs, outputs, strict=True) if c} | homes
        listing.append(Instruction(step.action.operation.name, operands, outputs))
    return listing if steps else [*listing, Instruction(None, [homes[target]], [ANSWER])]


def _in_order(recipe: Recipe, sources: Sequence[str], target: str) -> list[Step]:
    """The steps that the target needs, each just before its result is first used."""
    makers: dict[str, Step | None] = dict.fromkeys(sources)
    waiting = in_fixed_order(recipe)
    while target not in makers:
        step = next(step for step in waiting if all(code in makers for code in step.inputs))
        waiting.remove(step)
        makers = dict.fromkeys(filter(None, step.outputs), step) | makers
    ordered: dict[Step, None] = {}

    def visit(code: str) -> None:
        if (step := makers[code]) and step not in ordered:
            for each in step.inputs:
                visit(each)
            ordered[step] = None

    visit(target)
    return list(ordered)
