"""The readable format: `r2, r3 = cut r1`."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from shapex_core.errors import InputError, closest, quote, unknown
from shapex_core.formats.literals import MAX_INSTRUCTIONS, as_keyword, literal
from shapex_core.formats.source import Line, Source
from shapex_core.machine.values import ValueType
from shapex_core.program import REGISTER_WORD, Instruction, Operand, Register
from shapex_core.registry.table import Registry
from shapex_core.vm.processor import Linked, Processor


class ReadableReader:
    """Reads one program, as it arrives. A `rules` line at the top chooses `registry`'s rule set."""

    def __init__(self, source: Source, first: Line | None, registry: Registry) -> None:
        self._source = source
        self._first = [first] if first else []
        self.registry = registry
        self.rules: str | None = None
        if first and (words := self._folded(first[1]).split())[0] == "rules":
            if len(words) != 2:
                raise source.error(f"write 'rules NAME', not {quote(first[1])}", first[0])
            try:
                self.registry = registry.with_rules(words[1])
            except InputError as error:
                raise source.error(error.message, first[0]) from error
            self.rules, self._first = words[1], []

    def instructions(self) -> Iterator[Instruction]:
        for count, (line, text) in enumerate(chain(self._first, self._source)):
            if count == MAX_INSTRUCTIONS:
                raise self._source.error(f"a program may have {count:,} instructions at most", line)
            try:
                instruction = self._instruction(text, line)
            except InputError as error:
                raise self._source.error(error.message, line) from error
            yield instruction

    def linked(self, processor: Processor) -> Iterator[Linked]:
        for instruction in self.instructions():
            processor.recycle_literals()
            yield processor.link(instruction, self._source.name)

    def _instruction(self, text: str, line: int) -> Instruction:
        left, equals, right = text.partition("=")
        words = (right if equals else left).split()
        if not words:
            raise InputError("expected a machine, a shape or a register after '='")
        names = self._folded(left).split(",") if equals else []
        outputs = [Register.parse(name.strip()) for name in names]
        name, *arguments = words
        name = self._folded(name)
        if name == "rules":
            raise InputError("'rules' must come before any instruction")
        if name not in self.registry.machines:
            if equals and not arguments:
                return self._copy(words[0], outputs, line)
            if REGISTER_WORD.fullmatch(name.rstrip(",")) or not name[0].isalpha():
                raise InputError(f"write an instruction like 'r2 = rotate r1 1', not {quote(text)}")
        operation = self.registry.machine(name)
        operation._check_counts(len(arguments), len(outputs))
        try:
            pairs = zip(arguments, operation.operands, strict=True)
            operands = [self._operand(word, port.type) for word, port in pairs]
        except InputError as error:
            raise InputError(f"{name}: {error.message}") from error
        return Instruction(name, operands, outputs, line)

    def _copy(self, word: str, outputs: list[Register], line: int) -> Instruction:
        try:
            operand = self._operand(word, self.registry.value_type())
        except InputError:
            if closest(word, self.registry.machines):
                raise InputError(unknown("machine", word, self.registry.machines)) from None
            raise
        if len(outputs) != 1:
            raise InputError(f"{quote(word)} is one value, so it needs one register before '='")
        return Instruction(None, [operand], outputs, line)

    def _operand(self, word: str, value_type: ValueType[Any]) -> Operand:
        word = as_keyword(word, value_type, self._source.any_case)
        if REGISTER_WORD.fullmatch(word):
            return Register.parse(word)
        if word == "None":
            return None
        try:
            return literal(word, value_type, self._source.any_case)
        except InputError:
            if word.endswith(","):
                raise InputError(f"spaces separate operands; drop the comma of {word!r}") from None
            raise

    def _folded(self, text: str) -> str:
        return text.lower() if self._source.any_case else text
