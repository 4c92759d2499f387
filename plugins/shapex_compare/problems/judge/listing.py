"""An input of the judge, in the form that is easiest to build and to edit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import attrs

from shapex_core import VM, Instruction, Name, Program, Register, Registry, Step

MOST_SHAPES = 10
REGISTERS = tuple(map(Register, range(1, 101)))
ANSWER = REGISTERS[-1]
Word = Register | Name | str | None
_JUDGE_SEED = 0


@attrs.frozen
class Listing:
    """The codes that go into R1, R2 and so on, and the instructions that follow."""

    shapes: tuple[str, ...]
    steps: tuple[Instruction, ...]

    @staticmethod
    def of(program: Program) -> Listing:
        loads = [each for each in program.instructions if each.machine is None]
        shapes = tuple(str(load.operands[0]) for load in loads)
        return Listing(shapes, program.instructions[len(loads) :])

    @property
    def initial(self) -> tuple[Register, ...]:
        return REGISTERS[: len(self.shapes)]

    @property
    def program(self) -> Program:
        pairs = zip(self.shapes, self.initial, strict=True)
        return Program((*(Instruction(None, (code,), (to,)) for code, to in pairs), *self.steps))

    @property
    def registers(self) -> set[Register]:
        """Those that the instructions name."""
        return {each for step in self.steps for each in registers_in(step.operands + step.outputs)}

    def trace(self, registry: Registry) -> list[Step]:
        """Run it as the judge would. The first steps load the shapes."""
        vm, steps = VM(registry, seed=_JUDGE_SEED), list[Step]()
        vm.load(self.program)
        vm.run(observer=steps.append)
        return steps

    def with_steps(self, *steps: Instruction) -> Listing:
        return Listing(self.shapes, steps)

    def renamed(self, names: Mapping[Register, Register]) -> Listing:
        return self.with_steps(*(renamed(step, names, names) for step in self.steps))

    def pruned(self) -> Listing:
        """Without the instructions on which the answer does not depend."""
        needed, kept = {ANSWER}, []
        for step in reversed(self.steps):
            if needed.intersection(step.outputs):
                needed = needed.difference(step.outputs).union(registers_in(step.operands))
                kept.append(step)
        return self.with_steps(*reversed(kept))


def registers_in(words: tuple[Word, ...]) -> Iterator[Register]:
    return (word for word in words if isinstance(word, Register))


def renamed(
    step: Instruction, read: Mapping[Register, Register], written: Mapping[Register, Register]
) -> Instruction:
    operands = (
        read.get(word, word) if isinstance(word, Register) else word for word in step.operands
    )
    outputs = (written.get(each, each) for each in registers_in(step.outputs))
    return Instruction(step.machine, tuple(operands), tuple(outputs))
