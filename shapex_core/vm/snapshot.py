"""A VM's state as JSON."""

from __future__ import annotations

import json
from types import NoneType
from typing import Any

import attrs

from shapex_core.errors import InputError, quote
from shapex_core.program import Instruction, Operand, Program, Register

FORMAT = "shapex-snapshot"
VERSION = 1


@attrs.frozen
class Snapshot:
    rules: str
    register_count: int
    registers: dict[str, tuple[str, str]]
    """For each filled register, the name of its value's type and its text."""
    program: Program
    position: int

    def dump(self) -> str:
        registers = self.registers.items()
        state = {
            "format": FORMAT,
            "version": VERSION,
            "rules": self.rules,
            "register_count": self.register_count,
            "registers": {name: {"type": kind, "value": text} for name, (kind, text) in registers},
            "program": {
                "rules": self.program.rules,
                "source": self.program.source,
                "instructions": [_dump_instruction(each) for each in self.program.instructions],
            },
            "position": self.position,
        }
        return json.dumps(state)

    @staticmethod
    def load(text: str | bytes) -> Snapshot:
        state = _parse_json(text)
        if not isinstance(state, dict) or state.get("format") != FORMAT:
            raise InputError(f'this is not a snapshot: it lacks "format": "{FORMAT}"')
        if (version := _field(state, "version", int)) != VERSION:
            raise InputError(
                f"it has format version {version}, and this release reads {VERSION} "
                "(upgrade shapex-vm)"
            )
        saved = _field(state, "program", dict)
        program = Program(
            map(_load_instruction, _field(saved, "instructions", list)),
            _field(saved, "rules", str, NoneType),
            _field(saved, "source", str, NoneType),
        )
        position = _field(state, "position", int)
        if not 0 <= position <= len(program.instructions):
            raise InputError(f"position {position} is outside the program")
        registers = {
            name: (_field(entry, "type", str), _field(entry, "value", str))
            for name, entry in _field(state, "registers", dict).items()
        }
        rules, count = _field(state, "rules", str), _field(state, "register_count", int)
        return Snapshot(rules, count, registers, program, position)


def _parse_json(text: str | bytes) -> Any:
    try:
        unmarked = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(unmarked, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = f"this is not JSON: {error.msg}"
        raise InputError(message, line=error.lineno, column=error.colno) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"this is not usable JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError(f"a key is repeated in {quote([key for key, _ in pairs])}")
    return entries


def _field(entry: object, key: str, *types: type) -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise InputError(f"{key!r} is missing from {quote(entry)}")
    if type(entry[key]) not in types:
        raise InputError(f"{key!r} cannot be {quote(entry[key])}")
    return entry[key]


def _dump_instruction(instruction: Instruction) -> dict[str, object]:
    return {
        "line": instruction.line,
        "machine": instruction.machine,
        "operands": [o.number if isinstance(o, Register) else o for o in instruction.operands],
        "outputs": [register.number for register in instruction.outputs],
    }


def _load_instruction(entry: object) -> Instruction:
    return Instruction(
        _field(entry, "machine", str, NoneType),
        map(_load_operand, _field(entry, "operands", list)),
        map(Register, _field(entry, "outputs", list)),
        _field(entry, "line", int, NoneType),
    )


def _load_operand(saved: Any) -> Operand:
    return saved if saved is None or isinstance(saved, str) else Register(saved)
