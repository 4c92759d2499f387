"""Runs a program while it is read, so that its length costs no memory.

The reader and the linker are careful, and slow. Most lines hold only words that they have accepted
before, in a form that they have accepted before, and are linked by looking those up.
"""

from collections.abc import Hashable, Iterable, Iterator
from operator import getitem

from shapex_core.errors import ShapexError
from shapex_core.formats.judge import JudgeReader
from shapex_core.formats.readable import ReadableReader
from shapex_core.machine.operation import MismatchError
from shapex_core.machine.routine import Linked, Routine
from shapex_core.program import Instruction, Name, Place, Register
from shapex_core.vm.linker import Linker
from shapex_core.vm.processor import Processor

_TWO_INPUTS, _LITERAL_LAST, _TWO_OUTPUTS = range(3)
# A judge line of three slots, by which of its operands are registers.
_LAYOUTS = {(True, True): _TWO_INPUTS, (True, False): _LITERAL_LAST, (True,): _TWO_OUTPUTS}
Reader = JudgeReader | ReadableReader
_Slots = dict[str, int]
"""The slot that each word stands for, in one role: as an operand or an output of one type."""


class Stream:
    """Runs one program. With `watch`, `first_reads` and `written` miss no register."""

    def __init__(
        self,
        reader: Reader,
        processor: Processor,
        source: str | None,
        seed: int | None,
        *,
        watch: bool = True,
    ) -> None:
        self.is_empty = True
        self.first_reads: dict[Register, int | None] = {}
        """The line on which each register is first read."""
        self.written: set[Place] = set()
        self._reader = reader
        self._processor = processor
        self._source = source
        self._linker = Linker(processor, source, seed)
        self._unwatched = (
            reader.register_words() if isinstance(reader, JudgeReader) and not watch else {}
        )
        self._roles: dict[Hashable, _Slots] = {}
        self._forms: dict[Hashable, tuple[Routine, list[_Slots], int]] = {}
        self._short_forms: dict[str, tuple[Routine, _Slots, _Slots, _Slots, int]] = {}
        self._shadowable: set[str] = set()
        """Words learnt as literals or machines, whose meaning a new name would change."""

    def run(self, program: Iterable[Linked] | None = None) -> None:
        """Run the whole program, or instructions that the caller links with `link`."""
        if program is None and isinstance(self._reader, JudgeReader):
            self.run(map(self.link, self._reader.initial_shapes()))
            self._run_judge_lines()
        else:
            self._processor.execute(program or self._lines(), self._source, lambda line: line)

    def link(self, instruction: Instruction) -> Linked:
        """Link an instruction the careful way. Its mark is its line."""
        if self._linker.recycle() or _writes_name_in(instruction, self._shadowable):
            for learnt in self._roles, self._forms, self._short_forms, self._shadowable:
                learnt.clear()
        self.is_empty = False
        self.written.update(instruction.outputs)
        for operand in instruction.operands:
            if isinstance(operand, Register):
                self.first_reads.setdefault(operand, instruction.line)
        return self._linker.link(instruction, instruction.line)

    def _lines(self) -> Iterator[Linked]:
        look_up = self._look_up
        for line, text in self._reader.lines():
            yield look_up(text, line) or self._learn(text, line)

    def _run_judge_lines(self) -> None:
        """The same as executing `_lines()`, with the lines of four words spelt out."""
        forms, values, types = self._short_forms, self._processor.values, self._processor.types
        linked: Linked
        for line, text in self._reader.lines():
            try:
                opcode, i, j, k = text.split()
                routine, first, second, third, layout = forms[opcode]
                if layout == _LITERAL_LAST:
                    linked = routine, line, first[i], second[k], third[j]
                else:
                    linked = routine, line, first[i], second[j], third[k]
                    if layout == _TWO_OUTPUTS and linked[3] == linked[4]:
                        raise KeyError(k)
            except (KeyError, ValueError):
                linked = self._look_up(text, line) or self._learn(text, line)
                routine = linked[0]
            try:
                routine(values, types, linked)
            except (MismatchError, ShapexError) as fault:
                self._processor.report(fault, linked, self._source, line)

    def _look_up(self, text: str, line: int) -> Linked | None:
        try:
            form, words = self._reader.fields(text)
            routine, roles, outputs = self._forms[form]
            linked = routine, line, *map(getitem, roles, words)
        except (KeyError, ValueError):
            return None
        return linked if outputs < 2 or len(set(linked[-outputs:])) == outputs else None

    def _learn(self, text: str, line: int) -> Linked:
        instruction = self._reader.instruction(text, line)
        linked = self.link(instruction)
        routine, _, *slots = linked
        form, words = self._reader.fields(text)
        operands, outputs = instruction.operands, instruction.outputs
        # Defaults, memory and dice have slots that no word stands for.
        if not len(words) == len(slots) == len(operands) + len(outputs):
            return linked
        pairs = zip(words, operands, strict=False)
        shadowable = {word.lower() for word, meaning in pairs if isinstance(meaning, str)}
        if instruction.machine and not operands:
            shadowable.add(instruction.machine)
        # As in `b = mix r b`, a name may change the meaning of its own line.
        if _writes_name_in(instruction, shadowable):
            return linked
        self._shadowable |= shadowable
        roles = self._roles_in(instruction)
        for role, word, slot, meaning in zip(roles, words, slots, operands + outputs, strict=True):
            # The reader must see each copy to a name, which may change that name's type.
            if instruction.machine or not isinstance(meaning, Name):
                role[word] = slot
        self._forms[form] = routine, roles, len(outputs)
        if isinstance(self._reader, JudgeReader) and len(slots) == 3:
            self._learn_short_form(text.split()[0], instruction, routine, roles)
        return linked

    def _roles_in(self, instruction: Instruction) -> list[_Slots]:
        if instruction.machine is None:
            return [self._role("copy from"), self._role("copy to")]
        operation = self._processor.registry.machine(instruction.machine)
        operands = [
            self._role(("from", port.type.name, port.optional), port.type.literal)
            for port in operation.operands
        ]
        return operands + [self._role(("to", port.type.name)) for port in operation.outputs]

    def _role(self, key: Hashable, is_literal: bool = False) -> _Slots:
        if key not in self._roles:
            self._roles[key] = {} if is_literal else dict(self._unwatched)
        return self._roles[key]

    def _learn_short_form(
        self, opcode: str, instruction: Instruction, routine: Routine, roles: list[_Slots]
    ) -> None:
        in_registers = tuple(isinstance(each, Register) for each in instruction.operands)
        if in_registers in _LAYOUTS:
            first, second, third = roles
            self._short_forms[opcode] = routine, first, second, third, _LAYOUTS[in_registers]


def _writes_name_in(instruction: Instruction, words: set[str]) -> bool:
    return any(isinstance(each, Name) and each.word in words for each in instruction.outputs)
