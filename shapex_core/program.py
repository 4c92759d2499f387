"""Programs as plain data: names, registers and the text of literals."""

from __future__ import annotations

import re

import attrs

from shapex_core.converters import to_tuple
from shapex_core.errors import InputError, quote

REGISTER_WORD = re.compile("r[0-9]+")


@attrs.frozen
class Register:
    """A register, counted from 1."""

    number: int = attrs.field()

    @number.validator
    def _check_number(self, field: object, number: int) -> None:
        if type(number) is not int:
            raise InputError(f"give a register by its number, as in 1, not {quote(number)}")
        if number < 1:
            raise InputError(f"there is no register {quote(number)} (the first is 1)")

    @staticmethod
    def parse(word: str) -> Register:
        """Read a name such as `r12`."""
        if not REGISTER_WORD.fullmatch(word) or len(word) > 12:
            raise InputError(f"{quote(word)} is not a register (write r1, r2, ...)")
        return Register(int(word[1:]))

    def __str__(self) -> str:
        return f"r{self.number}"


Operand = Register | str | None


@attrs.frozen
class Instruction:
    """One use of a machine. An operand is a `Register`, the text of a literal, or None.

    With None for a machine, the instruction copies its one operand to its one output.
    """

    machine: str | None
    operands: tuple[Operand, ...] = attrs.field(converter=to_tuple)
    outputs: tuple[Register, ...] = attrs.field(converter=to_tuple)
    line: int | None = attrs.field(default=None, eq=False)

    def __attrs_post_init__(self) -> None:
        for operand in self.operands:
            if isinstance(operand, str) and (operand == "None" or REGISTER_WORD.fullmatch(operand)):
                raise InputError(f"{operand!r} cannot be a literal: it means something in programs")

    def __str__(self) -> str:
        words = [self.machine] if self.machine else []
        action = " ".join([*words, *map(str, self.operands)])
        return f"{', '.join(map(str, self.outputs))} = {action}" if self.outputs else action


@attrs.frozen
class Program:
    """Instructions, the rule set that they need (if they say), and their file's name for errors.

    `str()` gives the readable format.
    """

    instructions: tuple[Instruction, ...] = attrs.field(default=(), converter=to_tuple)
    rules: str | None = None
    source: str | None = attrs.field(default=None, eq=False)

    def __str__(self) -> str:
        heading = [f"rules {self.rules}"] if self.rules else []
        return "\n".join([*heading, *map(str, self.instructions)])
