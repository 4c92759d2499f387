"""The methods that run machines."""

import re
from functools import lru_cache
from typing import Any

from shapex_bridge.extension import BridgeMethod, ParameterError, Request
from shapex_bridge.programs import LoadedPrograms
from shapex_core import VM, InputError, Instruction, Operation, Program, Register, Step

Result = dict[str, object]
Value = str | float | bool | None
Given = Value | dict[str, Value]
"""A value, or an object with a value and the name of its type."""
_REGISTER = re.compile("r[0-9]+")
_PLAIN_TYPES = {bool: "bool", int: "int", float: "float"}


class ApplyMethod(BridgeMethod):
    """Apply one machine."""

    name = "apply"

    def call(
        self,
        request: Request,
        machine: str,
        operands: list[Given],
        state: dict[str, Any] | None = None,
        seed: int | None = None,
    ) -> Result:
        operation = request.registry.machine(machine)
        texts = [e if type(e) is str else _text(e) for e in operands if type(e) is not dict]
        if not state and len(texts) == len(operands) and _is_plain(operation):
            return {"outputs": operation.apply(*texts)}
        vm = _loaded_with(operation, operands, request, seed)
        if state:
            vm.restore_state(state)
        steps: list[Step] = []
        vm.run(observer=steps.append)
        result: Result = {"outputs": steps[0].output_texts}
        if _gives_union(operation):
            types = vm.register_types()
            result["types"] = [types.get(str(place)) for place in steps[0].instruction.outputs]
        return _with_state(result, vm)


class RunMethod(BridgeMethod):
    """Run a program."""

    name = "run"

    def __init__(self) -> None:
        self._programs = LoadedPrograms()

    def call(
        self,
        request: Request,
        program: str,
        registers: dict[str, Given] | None = None,
        state: dict[str, Any] | None = None,
        seed: int | None = None,
        trace: bool = False,
    ) -> Result:
        vm = loaded = self._programs.borrow(program, request)
        try:
            if loaded.save_state() is not None:
                # Nothing of one call's memory or dice may reach the next.
                vm = VM(loaded.registry, seed=seed)
                vm.load(loaded.program)
            if state:
                vm.restore_state(state)
            for place, value in (registers or {}).items():
                _write(vm, place, value)
            steps: list[Result] = []
            vm.run(observer=(lambda step: steps.append(_shown(step))) if trace else None)
            result: Result = {"registers": vm.registers(), "types": vm.register_types()}
            return _with_state(result | {"steps": steps} if trace else result, vm)
        finally:
            self._programs.give_back(program, request, loaded)


@lru_cache(maxsize=256)
def _is_plain(operation: Operation) -> bool:
    """Whether the texts of its outputs tell all."""
    return not operation.stateful and not _gives_union(operation)


def _gives_union(operation: Operation) -> bool:
    return any(len(port.type.members) > 1 for port in operation.outputs)


def _text(value: object) -> str | None:
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # Lua and Godot write every number as a float.
    return None if value is None else str(value)


def _loaded_with(
    operation: Operation, operands: list[Given], request: Request, seed: int | None
) -> VM:
    """A VM whose one instruction is this machine, since a VM has memory, dice and typed values."""
    count = len(operands)
    places = [Register(n) for n in range(1, 1 + count + len(operation.outputs))]
    vm = VM(request.registry, max(1, len(places)), seed=seed)
    vm.load(Program([Instruction(operation.name, places[:count], places[count:])]))
    for place, given, port in zip(places, operands, operation.operands, strict=False):
        value_type, value = port.type.name, given
        if isinstance(given, dict):
            value_type, value = _typed(given, f"operands, {port.name}")
        try:
            if value_type not in [each.name for each in (port.type, *port.type.members)]:
                raise InputError(
                    f"{port.name} must be of type {port.type.name}, not {value_type:.40}"
                )
            vm.write(place.number, _text(value), value_type)
        except InputError as error:
            raise InputError(f"{operation.name}: {error}") from error
    return vm


def _typed(given: dict[str, Value], place: str) -> tuple[str, Value]:
    if given.keys() <= {"type", "value"} and isinstance(name := given.get("type"), str):
        return name, given.get("value")
    example = '{"type": "paint", "value": "g"}'
    raise ParameterError(f"{place}: write a typed value like {example}")


def _write(vm: VM, place: str, given: Given) -> None:
    value_type, value = _PLAIN_TYPES.get(type(given)), given
    if isinstance(given, dict):
        value_type, value = _typed(given, f"registers, {place:.20}")
    try:
        is_register = _REGISTER.fullmatch(place) or not place.isidentifier()
        vm.write(Register.parse(place).number if is_register else place, _text(value), value_type)
    except InputError as error:
        raise InputError(f"registers, {place:.20}: {error}") from error


def _shown(step: Step) -> Result:
    return {
        "line": step.instruction.line,
        "instruction": str(step.instruction),
        "inputs": step.input_texts,
        "outputs": step.output_texts,
    }


def _with_state(result: Result, vm: VM) -> Result:
    state = vm.save_state()
    return result if state is None else result | {"state": state}
