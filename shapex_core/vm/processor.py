"""The registers and the loop. It knows no machine, no opcode and no type of value."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from types import NoneType
from typing import Any

from shapex_core.errors import PLUGIN_FAULTS, InputError, RunError, ShapexError, quote
from shapex_core.machine.operation import Operation
from shapex_core.machine.values import ValueType
from shapex_core.program import Instruction, Operand, Register
from shapex_core.registry.table import Registry

EMPTY_SLOT = 0
_NOT_RUN = object()
_KEPT_LITERALS = 10_000


class Routine:
    """An operation laid out flat, so that the loop need not walk its signature."""

    def __init__(self, operation: Operation) -> None:
        operands, outputs = operation.operands, operation.outputs
        self.operation = operation
        self.operand_count = len(operands)
        self.types = tuple(port.type for port in operands + outputs)
        # For the arity that it has: the function, the types, and the classes that it may return.
        self.two_to_one: tuple[Any, ...] | None = None
        self.one_to_two: tuple[Any, ...] | None = None
        arity = len(operands), len(outputs), operation._returns_tuple
        if arity == (2, 1, False):
            self.two_to_one = operation.machine.run, *self.types, outputs[0].type._class
        elif arity == (1, 2, True):
            classes = [
                (p.type._class, NoneType) if p.optional else (p.type._class,) for p in outputs
            ]
            self.one_to_two = operation.machine.run, *self.types, *classes


# A linked instruction: its routine (None for a copy), its input then output slots, and its line.
Linked = tuple[Routine | None, tuple[int, ...], int | None]


class Processor:
    """A row of slots: one that stays empty, then the registers, then a program's literals.

    Literals in slots let one loop serve any mix of registers and literals. Each slot's type is kept
    beside its value, because two `NewType`s of `str` look alike at run time.
    """

    def __init__(self, registry: Registry, register_count: int) -> None:
        self.registry = registry
        self.register_count = register_count
        self.values: list[Any] = [None] * (1 + register_count)
        self.types: list[ValueType[Any] | None] = [None] * (1 + register_count)
        self._routines = {name: Routine(operation) for name, operation in registry.machines.items()}
        self._literal_slots: dict[tuple[str, str], int] = {}

    def copy_registers(self) -> Processor:
        """A processor with the same registers, and no literals yet."""
        twin = copy(self)
        twin.values = self.values[: 1 + self.register_count]
        twin.types = self.types[: 1 + self.register_count]
        twin._literal_slots = {}
        return twin

    def recycle_literals(self) -> bool:
        """Keep a streamed program's memory flat. If true, earlier links must not run again."""
        if len(self._literal_slots) < _KEPT_LITERALS:
            return False
        del self.values[1 + self.register_count :], self.types[1 + self.register_count :]
        self._literal_slots.clear()
        return True

    def clear_registers(self) -> None:
        registers = slice(1, 1 + self.register_count)
        self.values[registers] = self.types[registers] = [None] * self.register_count

    def contents(self, slots: Iterable[int]) -> list[tuple[Any, ValueType[Any] | None]]:
        return [(self.values[slot], self.types[slot]) for slot in slots]

    def text(self, register: int) -> str | None:
        """Write out a register's value, which must be one that the rule set allows."""
        value_type = self.types[register]
        try:
            return value_type.format(self.values[register]) if value_type else None
        except InputError as error:
            raise RunError(f"a machine left a bad value in r{register}: {error}") from error

    def texts(self) -> dict[str, str]:
        numbers = range(1, 1 + self.register_count)
        return {f"r{n}": text for n in numbers if (text := self.text(n)) is not None}

    def link(self, instruction: Instruction, source: str | None) -> Linked:
        """Check an instruction against the registry, and resolve its operands to slots."""
        try:
            return self._link(instruction)
        except InputError as error:
            error.at(source, instruction.line)
            raise

    def _link(self, instruction: Instruction) -> Linked:
        operands, outputs = instruction.operands, instruction.outputs
        if instruction.machine is None:
            if len(operands) != 1 or len(outputs) != 1:
                raise InputError("a copy takes one value and one register, as in 'r2 = r1'")
            routine, inputs = None, [self._input_slot(operands[0], None, 0)]
        else:
            operation = self.registry.machine(instruction.machine)
            operation._check_counts(len(operands), len(outputs))
            routine = self._routines[operation.name]
            inputs = [self._input_slot(each, operation, at) for at, each in enumerate(operands)]
        targets = [self.register_slot(output) for output in outputs]
        if len(set(targets)) < len(targets):
            raise InputError(
                f"{instruction.machine}: two outputs share a register in "
                f"{', '.join(map(str, outputs))} (give each its own)"
            )
        return routine, (*inputs, *targets), instruction.line

    def register_slot(self, register: Register) -> int:
        if not isinstance(register, Register):
            raise InputError(f"expected a Register, not {quote(register)}")
        if register.number > self.register_count:
            raise InputError(
                f"there is no register {register} (the last is r{self.register_count})"
            )
        return register.number

    def _input_slot(self, operand: Operand, operation: Operation | None, position: int) -> int:
        if operand is None:
            return EMPTY_SLOT
        if not isinstance(operand, str):
            return self.register_slot(operand)
        port = operation.operands[position] if operation else None
        value_type = port.type if port else self.registry.value_type()
        key = value_type.name, operand
        if key not in self._literal_slots:
            value = (
                operation._parse(port, operand) if operation and port else value_type.parse(operand)
            )
            self._literal_slots[key] = len(self.values)
            self.values.append(value)
            self.types.append(value_type)
        return self._literal_slots[key]

    def execute(self, instructions: Iterable[Linked], source: str | None) -> None:
        """Run instructions. One that fails raises `RunError`, having written nothing.

        The two commonest arities are spelt out for the usual case: inputs of the right type, and
        results of exactly the promised class. Everything else goes on to `_complete`.
        """
        values, types = self.values, self.types
        for routine, slots, line in instructions:
            if routine is None:
                origin, target = slots
                values[target], types[target] = values[origin], types[origin]
                continue
            result: Any = _NOT_RUN
            try:
                if routine.two_to_one:
                    run, type_a, type_b, type_c, promised = routine.two_to_one
                    a, b, c = slots
                    if types[a] is type_a and types[b] is type_b:
                        result = run(values[a], values[b])
                        if type(result) is promised:
                            values[c], types[c] = result, type_c
                            continue
                elif routine.one_to_two:
                    run, type_a, type_b, type_c, classes_b, classes_c = routine.one_to_two
                    a, b, c = slots
                    if types[a] is type_a:
                        result = run(values[a])
                        if type(result) is tuple and len(result) == 2:
                            first, second = result
                            if type(first) in classes_b and type(second) in classes_c:
                                values[b], types[b] = first, None if first is None else type_b
                                values[c], types[c] = second, None if second is None else type_c
                                continue
            except PLUGIN_FAULTS as fault:
                raise routine.operation._failure(fault).at(source, line) from fault
            try:
                self._complete(routine, slots, result)
            except ShapexError as error:
                error.at(source, line)
                raise

    def _complete(self, routine: Routine, slots: tuple[int, ...], result: Any) -> None:
        """Run an instruction of any arity, unless its `result` is in, and store the outputs."""
        operation, values, types = routine.operation, self.values, self.types
        inputs, targets = slots[: routine.operand_count], slots[routine.operand_count :]
        if result is _NOT_RUN:
            for at, slot in enumerate(inputs):
                if (found := types[slot]) is not None and found is not routine.types[at]:
                    port = operation.operands[at]
                    raise RunError(
                        f"{operation.name}: {port.name} must be of type {port.type.name}, "
                        f"but r{slot} holds a value of type {found.name}"
                    )
            outputs = operation._invoke([values[slot] for slot in inputs])
        else:
            outputs = operation._unpack(result)
        for at, slot in enumerate(targets):
            values[slot] = outputs[at]
            types[slot] = None if outputs[at] is None else operation.outputs[at].type
