"""Runs a program while it is read, so that its length costs no memory.

The reader and the linker are careful, and slow. Most lines hold only words that they have accepted
before, in a form that they have accepted before, and are linked by looking those up.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from operator import getitem

from shapex_core.formats.judge import JudgeReader
from shapex_core.formats.readable import ReadableReader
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
    """Runs one program, and notes which places it reads and writes."""

    def __init__(
        self, reader: Reader, processor: Processor, source: str | None, seed: int | None = None
    ) -> None:
        self.is_empty = True
        self.first_reads: dict[Register, int | None] = {}
        """The line on which each register is first read."""
        self.written: set[Place] = set()
        self._reader = reader
        self._processor = processor
        self._source = source
        self._linker = Linker(processor, source, seed)
        self._roles: dict[Hashable, _Slots] = defaultdict(dict)
        self._forms: dict[Hashable, tuple[Routine, list[_Slots], int]] = {}
        self._short_forms: dict[str, tuple[Routine, _Slots, _Slots, _Slots, int]] = {}
        self._shadowable: set[str] = set()
        """Words learnt as literals or machines, whose meaning a new name would change."""

    def run(self, program: Iterable[Linked] | None = None) -> None:
        """Run the whole program, or instructions that the caller links with `link`."""
        reader = self._reader
        if program is None:
            program = self._judged(reader) if isinstance(reader, JudgeReader) else self._lines()
        self._processor.execute(program, self._source, line_of=lambda mark: mark)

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

    def _judged(self, reader: JudgeReader) -> Iterator[Linked]:
        """As `_lines`, with the lines of four words spelt out."""
        yield from map(self.link, reader.initial_shapes())
        forms = self._short_forms
        for line, text in reader.lines():
            try:
                opcode, i, j, k = text.split()
                routine, first, second, third, layout = forms[opcode]
                if layout == _TWO_INPUTS:
                    yield routine, line, first[i], second[j], third[k]
                    continue
                if layout == _LITERAL_LAST:
                    yield routine, line, first[i], second[k], third[j]
                    continue
                if (one := second[j]) != (other := third[k]):
                    yield routine, line, first[i], one, other
                    continue
            except (KeyError, ValueError):
                pass
            yield self._look_up(text, line) or self._learn(text, line)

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
            return [self._roles["copy from"], self._roles["copy to"]]
        operation = self._processor.registry.machine(instruction.machine)
        return [
            *(self._roles["from", port.type.name, port.optional] for port in operation.operands),
            *(self._roles["to", port.type.name] for port in operation.outputs),
        ]

    def _learn_short_form(
        self, opcode: str, instruction: Instruction, routine: Routine, roles: list[_Slots]
    ) -> None:
        in_registers = tuple(isinstance(each, Register) for each in instruction.operands)
        if in_registers in _LAYOUTS:
            first, second, third = roles
            self._short_forms[opcode] = routine, first, second, third, _LAYOUTS[in_registers]


def _writes_name_in(instruction: Instruction, words: set[str]) -> bool:
    return any(isinstance(each, Name) and each.word in words for each in instruction.outputs)
