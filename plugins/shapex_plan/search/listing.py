"""Turns steps on single items into a program, in which steps that are alike are one."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from shapex_core import Instruction, Name, Register, Shape
from shapex_plan.search.machines import Machines, Use

_GOAL = Register(100)
_TRASH = Name("_")


class _Output(NamedTuple):
    """`line` is an index into the listing."""

    line: int
    port: int


class _Line(NamedTuple):
    machine: str | None
    operands: tuple[_Output | str | None, ...]
    outputs: int

    @property
    def inputs(self) -> list[_Output]:
        return [operand for operand in self.operands if isinstance(operand, _Output)]


def instructions(
    uses: Sequence[Use], goals: Sequence[Shape], machines: Machines
) -> list[Instruction]:
    """Whatever no earlier step has left over is taken from a source."""
    lines: dict[_Line, int] = {}
    spare: dict[object, list[_Output]] = {}

    def take(shape: Shape) -> _Output:
        if spare.get(shape):
            return spare[shape].pop()
        return _Output(lines.setdefault(_Line(None, (str(shape),), 1), len(lines)), 0)

    for use in uses:
        made = machines.run(use)
        operands = tuple(take(each) if isinstance(each, Shape) else each for each in use.operands)
        line = lines.setdefault(_Line(use.machine, operands, len(made)), len(lines))
        for port, shape in enumerate(made):
            spare.setdefault(shape, []).append(_Output(line, port))
    return _with_registers(list(lines), take(next(goal for goal in goals if spare.get(goal))))


def _with_registers(lines: Sequence[_Line], goal: _Output) -> list[Instruction]:
    order = sorted(dict.fromkeys(_needed(lines, goal.line)), key=lambda at: bool(lines[at].machine))
    last_reader = {output: at for at in order for output in lines[at].inputs}
    homes: dict[_Output, Register] = {}
    listing = []
    for at in order:
        line = lines[at]
        operands = [homes[each] if isinstance(each, _Output) else each for each in line.operands]
        homes = {output: home for output, home in homes.items() if last_reader[output] != at}
        taken = set(homes.values())
        free = (each for each in map(Register, count(1)) if each not in taken)
        outputs = [_Output(at, port) for port in range(line.outputs)]
        homes |= {output: next(free) for output in outputs if output in last_reader}
        places = [_GOAL if each == goal else homes.get(each, _TRASH) for each in outputs]
        listing.append(Instruction(line.machine, operands, places))
    return listing


def _needed(lines: Sequence[_Line], at: int) -> Iterator[int]:
    """Each line right after those that feed it, so that a branch of the factory stays together."""
    for output in lines[at].inputs:
        yield from _needed(lines, output.line)
    yield at
