"""Checks instructions against the registry, and gives each operand a slot."""

from shapex_core.errors import InputError, quote
from shapex_core.machine.memory import seeded_dice
from shapex_core.machine.operation import Operation
from shapex_core.machine.routine import Linked, copy_routine
from shapex_core.program import DISCARD, Instruction, Name, Operand, Place, Register
from shapex_core.registry.table import Registry
from shapex_core.vm.processor import Processor

_KEPT_SLOTS = 10_000


class Linker:
    """Links one program for one processor. `seed` is for dice that have not been rolled yet."""

    def __init__(self, processor: Processor, source: str | None, seed: int | None = None) -> None:
        self._processor = processor
        self._source = source
        self._seed = seed
        self._literals: dict[tuple[str, str], int] = {}
        self._lent: list[int] = []
        self._spare: list[int] = []

    def link(self, instruction: Instruction, mark: object) -> Linked:
        """The routine leaves `mark` in the processor once the instruction has run."""
        try:
            if instruction.machine is None:
                return copy_routine, mark, *self._copy_slots(instruction)
            operation = self._processor.registry.machine(instruction.machine)
            return operation._routine, mark, *self._slots(instruction, operation)
        except InputError as error:
            error.at(self._source, instruction.line)
            raise

    def recycle(self) -> bool:
        """Keep a streamed program's memory flat. If true, earlier links must not run again."""
        if len(self._lent) < _KEPT_SLOTS:
            return False
        self._spare += self._lent
        self._lent.clear()
        self._literals.clear()
        return True

    def _copy_slots(self, instruction: Instruction) -> list[int]:
        if len(instruction.operands) != 1 or len(instruction.outputs) != 1:
            raise InputError("a copy takes one value and one register, as in 'r2 = r1'")
        return [self._input(instruction.operands[0], None, 0), self._output(instruction.outputs[0])]

    def _slots(self, instruction: Instruction, operation: Operation) -> list[int]:
        operands, outputs = instruction.operands, instruction.outputs
        operation._check_counts(len(operands), len(outputs))
        operands += tuple(port.default for port in operation.operands[len(operands) :])
        inputs = [self._input(each, operation, at) for at, each in enumerate(operands)]
        targets = [self._output(each) for each in outputs]
        if len(set(targets)) < len(targets):
            raise InputError(
                f"{operation.name}: two outputs share a register in "
                f"{', '.join(map(str, outputs))} (give each its own)"
            )
        state = [self._lend() for _ in operation._signature.memories]
        if operation._signature.dice:
            state.append(self._dice())
        return inputs + targets + state

    def _input(self, operand: Operand, operation: Operation | None, position: int) -> int:
        processor = self._processor
        if operand is None:
            return processor.empty_slot
        if isinstance(operand, Name):
            if operand.word not in processor.names:
                raise InputError(f"the name {operand} is read before it has a value")
            return processor.names[operand.word]
        if not isinstance(operand, str):
            return register_slot(operand, processor)
        port = operation.operands[position] if operation else None
        value_type = port.type if port else processor.registry.value_type()
        key = value_type.name, operand
        if key not in self._literals:
            value = (
                operation._parse(port, operand) if operation and port else value_type.parse(operand)
            )
            slot = self._literals[key] = self._lend()
            processor.values[slot], processor.types[slot] = value, value_type.member_of(value)
        return self._literals[key]

    def _output(self, place: Place) -> int:
        if not isinstance(place, Name):
            return register_slot(place, self._processor)
        if place == DISCARD:
            return self._lend()
        names = self._processor.names
        if place.word not in names:
            names[place.word] = self._processor.new_slot()
        return names[place.word]

    def _dice(self) -> int:
        values, slot = self._processor.values, self._processor.dice_slot
        if values[slot] is None:
            values[slot] = seeded_dice(self._seed)
        return slot

    def _lend(self) -> int:
        """An empty slot that only the instructions linked so far will use."""
        slot = self._spare.pop() if self._spare else self._processor.new_slot()
        self._processor.values[slot] = self._processor.types[slot] = None
        self._lent.append(slot)
        return slot


def register_slot(register: Register, processor: Processor) -> int:
    if not isinstance(register, Register):
        raise InputError(f"expected a Register, not {quote(register)}")
    if register.number > processor.register_count:
        raise InputError(
            f"there is no register {register} (the last is r{processor.register_count})"
        )
    return register.number


def operand_slots(
    linked: Linked, instruction: Instruction, registry: Registry
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The slots of the operands that an instruction spells out, and those of its outputs."""
    slots, machine = linked[2:], instruction.machine
    with_defaults = len(registry.machine(machine).operands) if machine else 1
    return slots[: len(instruction.operands)], slots[with_defaults:][: len(instruction.outputs)]
