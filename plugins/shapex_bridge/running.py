"""The methods that run machines."""

import re
from typing import Any

from shapex_bridge.extension import BridgeMethod, ParameterError, Request
from shapex_bridge.programs import LoadedPrograms
from shapex_core import VM, InputError, Instruction, Operation, Program, Register, Step

Result = dict[str, object]
Value = str | float | bool | None
_REGISTER = re.compile("r[0-9]+")
_PLAIN_TYPES = {bool: "bool", int: "int", float: "float"}


class ApplyMethod(BridgeMethod):
    """Apply one machine."""

    name = "apply"

    def call(
        self,
        request: Request,
        machine: str,
        operands: list[Value],
        state: dict[str, Any] | None = None,
        seed: int | None = None,
    ) -> Result:
        operation = request.registry.machine(machine)
        texts = [each if type(each) is str else _text(each) for each in operands]
        if not state and not operation.stateful:
            return {"outputs": operation.apply(*texts)}
        vm = _loaded_with(operation, texts, request, seed)
        if state:
            vm.restore_state(state)
        steps: list[Step] = []
        vm.run(observer=steps.append)
        return _with_state({"outputs": steps[0].output_texts}, vm)


class RunMethod(BridgeMethod):
    """Run a program."""

    name = "run"

    def __init__(self) -> None:
        self._programs = LoadedPrograms()

    def call(
        self,
        request: Request,
        program: str,
        registers: dict[str, Value | dict[str, Value]] | None = None,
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


def _text(value: Value) -> str | None:
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # Lua and Godot write every number as a float.
    return None if value is None else str(value)


def _loaded_with(
    operation: Operation, texts: list[str | None], request: Request, seed: int | None
) -> VM:
    """A VM whose one instruction is this machine, since a VM is what has memory and dice."""
    places = [Register(n) for n in range(1, 1 + len(texts) + len(operation.outputs))]
    vm = VM(request.registry, max(1, len(places)), seed=seed)
    vm.load(Program([Instruction(operation.name, places[: len(texts)], places[len(texts) :])]))
    for place, text, port in zip(places, texts, operation.operands, strict=False):
        try:
            vm.write(place.number, text, port.type.name)
        except InputError as error:
            raise InputError(f"{operation.name}: {error}") from error
    return vm


def _write(vm: VM, place: str, given: Value | dict[str, Value]) -> None:
    if not isinstance(given, dict):
        value_type, value = _PLAIN_TYPES.get(type(given)), given
    elif given.keys() <= {"type", "value"} and isinstance(name := given.get("type"), str):
        value_type, value = name, given.get("value")
    else:
        example = '{"type": "paint", "value": "g"}'
        raise ParameterError(f"registers, {place:.20}: write a typed value like {example}")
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
