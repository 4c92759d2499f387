"""Reads a machine's operands and outputs from the annotations of its `run`."""

import inspect
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

import attrs

from shapex_core.errors import PluginError, describe
from shapex_core.machine.base import Machine
from shapex_core.machine.values import ValueType


@attrs.frozen
class Port:
    """An operand or an output of a machine. `optional` says that it is annotated `| None`."""

    name: str
    type: ValueType[Any]
    optional: bool

    def __str__(self) -> str:
        return f"{self.type.name} or None" if self.optional else self.type.name


class Signature(NamedTuple):
    operands: tuple[Port, ...]
    outputs: tuple[Port, ...]
    returns_tuple: bool


def read_signature(machine: Machine, value_types: Iterable[ValueType[Any]]) -> Signature:
    if getattr(machine.run, "__func__", None) is Machine.run:
        raise PluginError("it has no run() method")
    try:
        hints = get_type_hints(machine.run)
        parameters = inspect.signature(machine.run).parameters.values()
    except Exception as fault:
        raise PluginError(f"the annotations of run() cannot be read: {describe(fault)}") from fault
    known = {value_type.annotation: value_type for value_type in value_types}

    if hints.keys() - {parameter.name for parameter in parameters} - {"self", "cls", "return"}:
        raise PluginError("the first parameter of run() must be self")

    operands = []
    for parameter in parameters:
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise PluginError(f"run() takes plain positional parameters only, not {parameter}")
        if parameter.name not in hints:
            raise PluginError(
                f"run()'s parameter {parameter.name!r} has no annotation "
                f"(write, say, '{parameter.name}: Shape')"
            )
        operands.append(_port(parameter.name, hints[parameter.name], known))

    if "return" not in hints:
        raise PluginError("run() has no return annotation (write, say, '-> Shape | None')")
    returned = hints["return"]
    returns_tuple = get_origin(returned) is tuple
    results = get_args(returned) if returns_tuple else () if returned is NoneType else (returned,)
    if Ellipsis in results:
        raise PluginError("run() must list each output, as in 'tuple[Shape, Shape]'")
    outputs = [_port(f"output {number}", hint, known) for number, hint in enumerate(results, 1)]
    return Signature(tuple(operands), tuple(outputs), returns_tuple)


def _port(name: str, hint: Any, known: dict[Any, ValueType[Any]]) -> Port:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    annotations = [option for option in options if option is not NoneType]
    if len(annotations) != 1 or annotations[0] not in known:
        raise PluginError(
            f"{name} of run() is annotated {_spelling(hint)}, which is not a value type (use one "
            f"of {', '.join(map(_spelling, known))}, or add one with register_value_types)"
        )
    return Port(name, known[annotations[0]], optional=NoneType in options)


def _spelling(hint: Any) -> str:
    return str(hint) if get_args(hint) else getattr(hint, "__name__", str(hint))
