"""What a building takes, gives and runs, as read from a machine's signature or from a program."""

import re
from itertools import product
from math import prod
from pathlib import PurePath

import attrs

from shapex_core import (
    VM,
    InputError,
    Instruction,
    Name,
    Operation,
    Port,
    Program,
    Register,
    Registry,
)

ON_BELTS = ("shape", "paint")
MOST_PORTS = 8
RESULT = Register(100)
# The game's panel has room for so many variants, of so many tiles each and in all.
_MOST_VARIANTS = 8
_WIDEST_VARIANT = 4
_MOST_VARIANT_TILES = 12
Settings = dict[str, str | None]
_Place = Register | Name


@attrs.frozen
class Slot:
    """A port, and the register that its value is in while the building runs."""

    register: Register
    port: Port

    @property
    def choices(self) -> tuple[str | None, ...]:
        """The values that a player is offered."""
        port = self.port
        default = () if port.required else (port.default,)
        nothing = (None,) if port.optional else ()
        return tuple(dict.fromkeys([*default, *port.type.examples, *nothing]))

    @property
    def is_open(self) -> bool:
        """Whether there are values that no list of choices would hold."""
        return self.port.type.annotation in (int, float, str) or not self.port.type.examples

    @property
    def first_value(self) -> str | None:
        if not self.port.required:
            return self.port.default
        # The ends of a list tend to do nothing, as 0 and an empty mask do.
        examples = self.port.type.examples
        return examples[len(examples) // 2] if examples else ""


@attrs.frozen
class Design:
    """A building. It runs a program; that of a lone machine has one instruction."""

    name: str
    description: str
    program: Program
    operands: tuple[Slot, ...]
    outputs: tuple[Slot, ...]
    machine: Operation | None = None

    def __attrs_post_init__(self) -> None:
        for port in (slot.port for slot in self.outputs):
            if port.type.name not in ON_BELTS:
                raise self._refusal(
                    f"its {port.name} is of type {port.type.name}, "
                    "and belts carry only shapes and colours"
                )
        if not self.width:
            raise self._refusal("it neither takes nor gives a shape or a colour")
        if self.width > MOST_PORTS:
            raise self._refusal(f"it needs {self.width} belts on one side ({MOST_PORTS} fit)")

    def _refusal(self, reason: str) -> InputError:
        subject = f"{self.name} (plugin {self.machine.plugin})" if self.machine else "the program"
        return InputError(f"{subject} cannot be a building: {reason}", source=self.program.source)

    @property
    def inputs(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.operands if slot.port.type.name in ON_BELTS)

    @property
    def settings(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.operands if slot.port.type.name not in ON_BELTS)

    @property
    def width(self) -> int:
        return max(len(self.inputs), len(self.outputs))

    @property
    def has_dialog(self) -> bool:
        """Whether the player types the settings in, since they are too many for variants."""
        count = prod(len(slot.choices) for slot in self.settings)
        fit = min(_MOST_VARIANTS, _MOST_VARIANT_TILES // self.width)
        is_crowded = count > (fit if self.width <= _WIDEST_VARIANT else 1)
        return is_crowded or any(slot.is_open for slot in self.settings)

    @property
    def variants(self) -> list[Settings]:
        if self.has_dialog:
            return [{slot.port.name: slot.first_value for slot in self.settings}]
        names = [slot.port.name for slot in self.settings]
        combinations = product(*(slot.choices for slot in self.settings))
        return [dict(zip(names, values, strict=True)) for values in combinations]

    @property
    def text(self) -> str:
        """The program, with each instruction on the line that its author knows it by."""
        lines: list[str] = []
        written = str(self.program).split("\n")
        for instruction, line in zip(self.program.instructions, written, strict=True):
            lines += [""] * ((instruction.line or 0) - len(lines) - 1) + [line]
        return "\n".join(lines)


def of_machine(machine: Operation) -> Design:
    ports = *machine.operands, *machine.outputs
    slots = tuple(Slot(Register(number), port) for number, port in enumerate(ports, 1))
    operands, outputs = slots[: len(machine.operands)], slots[len(machine.operands) :]
    instruction = Instruction(
        machine.name, [slot.register for slot in operands], [slot.register for slot in outputs]
    )
    program = Program((instruction,))
    return Design(machine.name, machine.description, program, operands, outputs, machine)


def of_program(program: Program, registry: Registry) -> Design:
    """The registers that are read before they are written are the inputs."""
    if program.rules and not registry.rules.extends(program.rules):
        raise InputError(
            f"the program needs the rule set {program.rules}, and the mod has "
            f"{registry.rules.name} (choose another with --rules)",
            source=program.source,
        )
    program = attrs.evolve(program, rules=None)
    VM(registry).load(program)
    flow = _Flow(registry)
    for instruction in program.instructions:
        try:
            flow.follow(instruction)
        except InputError as error:
            raise error.at(program.source, instruction.line) from None
    if RESULT not in flow.contents:
        reason = f"the program cannot be a building: it never writes {RESULT}, which is its output"
        raise InputError(reason, source=program.source)
    file = PurePath(program.source or "program")
    name = re.sub("[^a-z0-9]+", "_", file.stem.lower()).strip("_") or "program"
    return Design(name, f"Run the program {file.name}.", program, flow.inputs(), (flow.result(),))


class _Flow:
    """Follows values through a program, to learn the types of its inputs and its result."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._any_shape = Port("", registry.value_type(), optional=False)
        self.contents: dict[_Place, Register | Port] = {}
        """For each written place, the input that it is a copy of, or the port that it came from."""
        self._readers: dict[Register, list[Port]] = {}

    def follow(self, instruction: Instruction) -> None:
        sources = list(map(self._source, instruction.operands))
        if instruction.machine is None:
            self.contents[instruction.outputs[0]] = sources[0]
            return
        machine = self._registry.machine(instruction.machine)
        for source, port in zip(sources, machine.operands, strict=False):
            if isinstance(source, Register):
                readers = self._readers[source]
                if readers and readers[0].type.name != port.type.name:
                    types = f"{readers[0].type.name} and as {port.type.name}"
                    raise InputError(f"the input {source} is read both as {types}")
                readers.append(port)
        self.contents.update(zip(instruction.outputs, machine.outputs, strict=True))

    def _source(self, operand: _Place | str | None) -> Register | Port:
        if isinstance(operand, Register | Name) and operand in self.contents:
            return self.contents[operand]
        if isinstance(operand, Register):
            self._readers.setdefault(operand, [])
            return operand
        return self._any_shape

    def inputs(self) -> tuple[Slot, ...]:
        registers = sorted(self._readers, key=lambda register: register.number)
        return tuple(Slot(register, self._input_port(register)) for register in registers)

    def result(self) -> Slot:
        source = self.contents[RESULT]
        port = self._input_port(source) if isinstance(source, Register) else source
        return Slot(RESULT, Port(str(RESULT), port.type, optional=True))

    def _input_port(self, register: Register) -> Port:
        readers = self._readers[register] or [self._any_shape]
        return Port(str(register), readers[0].type, all(port.optional for port in readers))
