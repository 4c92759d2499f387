"""The VM that a host embeds: registers, a loaded program, and a place in it."""

from __future__ import annotations

from collections.abc import Callable
from operator import length_hint
from typing import Any

import attrs

from shapex_core.errors import InputError, ShapexError, quote
from shapex_core.machine.values import ValueType
from shapex_core.program import Instruction, Program, Register
from shapex_core.registry.table import Registry
from shapex_core.vm.processor import Linked, Processor

DEFAULT_REGISTER_COUNT = 100
MAX_REGISTER_COUNT = 1_000_000


@attrs.frozen
class Step:
    """An instruction that has run, with the values that it read and wrote."""

    instruction: Instruction
    inputs: tuple[Any, ...]
    outputs: tuple[Any, ...]
    _types: tuple[ValueType[Any] | None, ...] = attrs.field(repr=False, eq=False)

    @property
    def input_texts(self) -> tuple[str | None, ...]:
        return tuple(map(_text, self.inputs, self._types))

    @property
    def output_texts(self) -> tuple[str | None, ...]:
        return tuple(map(_text, self.outputs, self._types[len(self.inputs) :]))


class VM:
    """Runs programs on a registry's machines. Use each VM from one thread at a time."""

    def __init__(self, registry: Registry, register_count: int = DEFAULT_REGISTER_COUNT) -> None:
        if not isinstance(registry, Registry):
            raise InputError(f"a VM needs a Registry, not {quote(registry)}")
        if type(register_count) is not int or not 1 <= register_count <= MAX_REGISTER_COUNT:
            raise InputError(
                f"a VM has 1 to {MAX_REGISTER_COUNT:,} registers, not {quote(register_count)}"
            )
        self._processor = Processor(registry, register_count)
        self._program = Program()
        self._linked: list[Linked] = []
        self._position = 0

    @property
    def registry(self) -> Registry:
        return self._processor.registry

    @property
    def register_count(self) -> int:
        return self._processor.register_count

    @property
    def program(self) -> Program:
        return self._program

    @property
    def position(self) -> int:
        """The index of the next instruction. After a `RunError`, that is the one that failed."""
        return self._position

    @property
    def finished(self) -> bool:
        return self._position == len(self._linked)

    def load(self, program: Program) -> None:
        """Check a whole program and make it the one to run. The registers keep their values."""
        if not isinstance(program, Program):
            raise InputError(f"expected a Program (see parse_program), not {quote(program)}")
        if program.rules not in (None, self.registry.rules.name):
            raise InputError(
                f"the program needs the rule set {program.rules}, not {self.registry.rules.name}",
                source=program.source,
            )
        # Linking into a copy leaves this VM as it was if the program is refused.
        processor = self._processor.copy_registers()
        self._linked = [processor.link(each, program.source) for each in program.instructions]
        self._processor, self._program, self._position = processor, program, 0

    def run(
        self, budget: int | None = None, observer: Callable[[Step], object] | None = None
    ) -> int:
        """Run to the end, or at most `budget` instructions, and return how many ran.

        The observer is called after each instruction.
        """
        if budget is not None and (type(budget) is not int or budget < 0):
            raise InputError(f"a budget is a count of instructions, not {quote(budget)}")
        start = self._position
        batch = self._linked[start : None if budget is None else start + budget]
        if observer is not None:
            count = 0
            while count < len(batch) and (step := self.step()):
                count += 1
                observer(step)
            return count
        pending = iter(batch)
        try:
            self._processor.execute(pending, self._program.source)
        except BaseException:
            self._position = start + max(0, len(batch) - length_hint(pending) - 1)
            raise
        self._position = start + len(batch)
        return len(batch)

    def step(self) -> Step | None:
        """Run one instruction and tell what it did; None if the program is finished."""
        if self.finished:
            return None
        instruction = self._program.instructions[self._position]
        _, slots, _ = self._linked[self._position]
        inputs = self._processor.contents(slots[: len(instruction.operands)])
        self.run(1)
        outputs = self._processor.contents(slots[len(instruction.operands) :])
        return Step(
            instruction,
            tuple(value for value, _ in inputs),
            tuple(value for value, _ in outputs),
            tuple(value_type for _, value_type in inputs + outputs),
        )

    def reset(self, *, keep_registers: bool = False) -> None:
        """Go back to the first instruction, and empty the registers unless told to keep them."""
        self._position = 0
        if not keep_registers:
            self._processor.clear_registers()

    def read(self, register: int) -> Any:
        """The value in a register, or None."""
        return self._processor.values[self._slot(register)]

    def write(self, register: int, value: object, value_type: str | None = None) -> None:
        """Put a value, the text of one, or None in a register.

        Without the name of a `value_type`, text is a shape's code, and an object goes by its class.
        """
        slot = self._slot(register)
        chosen = None if value is None else self._type_for(value, value_type)
        if chosen and isinstance(value, str):
            value = chosen.parse(value)
        elif chosen and chosen.holds(value):
            chosen.format(value)  # Refuses what the rule set does not allow.
        elif chosen:
            raise InputError(f"{quote(value)} is not of type {chosen.name}")
        self._processor.values[slot], self._processor.types[slot] = value, chosen

    def registers(self) -> dict[str, str]:
        """The filled registers as text, such as `{"r1": "CuCuCuCu"}`."""
        return self._processor.texts()

    def snapshot(self) -> str:
        """Save the rule set's name, the registers, the program and the position, as JSON."""
        from shapex_core.vm.snapshot import Snapshot  # json is slow to import.

        slots = self._processor.contents(range(1, 1 + self.register_count))
        registers = {
            str(Register(number)): (value_type.name, value_type._format_reversibly(value))
            for number, (value, value_type) in enumerate(slots, 1)
            if value_type
        }
        rules = self.registry.rules.name
        return Snapshot(rules, self.register_count, registers, self._program, self._position).dump()

    @classmethod
    def restore(cls, snapshot: str | bytes, registry: Registry) -> VM:
        """Make a VM from a snapshot, with this registry's plugins under the saved rule set."""
        from shapex_core.vm.snapshot import Snapshot

        try:
            saved = Snapshot.load(snapshot)
            vm = cls(registry.with_rules(saved.rules), saved.register_count)
            for name, (value_type, text) in saved.registers.items():
                try:
                    vm.write(Register.parse(name).number, text, value_type)
                except InputError as error:
                    raise InputError(f"{name}: {error}") from error
            vm.load(saved.program)
        except ShapexError as error:
            error.at("snapshot")
            raise
        vm._position = saved.position
        return vm

    def _slot(self, register: int) -> int:
        return self._processor.register_slot(Register(register))

    def _type_for(self, value: object, name: str | None) -> ValueType[Any]:
        if name is not None:
            return self.registry.value_type(name)
        if isinstance(value, str):
            return self.registry.value_type()
        for value_type in self.registry._tables.value_types.values():
            if value_type.annotation is type(value):
                return value_type
        raise InputError(f"{quote(value)} is of no registered class; name its value type")


def _text(value: object, value_type: ValueType[Any] | None) -> str | None:
    return value_type.format(value) if value_type else None
