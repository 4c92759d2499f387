"""Actions: machines with all their operands decided, except for the shapes.

`paint r` and `rotate 2` are actions, and so is `cut`. The searches never choose a colour or a turn.
They try each action on some shapes, and so need to know nothing about the machines.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from shapex_core import Operation, Paint, Port, Shape, Turns
from shapex_solver.toolset import Toolset

SHAPE = object()
"""Stands for a shape among an action's operands."""
Operands = tuple[Any, ...]
"""Each is `SHAPE`, a text, or None for one that is left out."""


class Action:
    """Get one from `Runner.action`, which makes sure that equal actions are one object."""

    def __init__(self, operation: Operation, operands: Operands) -> None:
        self.operation = operation
        self.machine = operation.name
        self.operands = operands
        self.values = tuple(
            port.type.parse(operand) if isinstance(operand, str) else operand
            for port, operand in zip(operation.operands, operands, strict=True)
        )
        self.places = tuple(at for at, operand in enumerate(operands) if operand is SHAPE)
        """Where the shapes go."""
        self.paints = any(port.type.annotation is Paint for port in operation.operands)


def operands_to_try(machine: str, toolset: Toolset, colors: Sequence[str]) -> Iterator[Operands]:
    """Each way to set a machine up. `colors` are those that the target calls for."""
    ports, is_known = toolset.machines[machine].operands, machine in toolset.known
    # An unknown machine may need a colour that does not show in the end. With several colours to
    # choose, though, that would be too many actions.
    if not is_known and sum(port.type.annotation is Paint for port in ports) == 1:
        colors = toolset.paints

    def choices(port: Port) -> list[Any]:
        if port.type.annotation is Shape:
            return [SHAPE]
        texts: list[Any] = []
        for member in port.type.members:  # A union may take a shape in place of a setting.
            texts += [SHAPE] if member.annotation is Shape else member.examples
        if port.type.annotation is Paint:
            texts = [*colors]
        elif port.type.annotation is Turns and is_known:
            texts = [*map(str, toolset.turns)]
        elif not port.required:
            texts.append(port.default)
        return list(dict.fromkeys([*texts, None] if port.optional else texts))

    yield from product(*map(choices, ports))
    # Optional shapes may be left out, all but one. A game's own machines gain nothing by that.
    shapes = [port for port in ports if port.type.annotation is Shape and not is_known]
    for count in range(1, len(shapes)):
        for empty in combinations([port for port in shapes if port.optional], count):
            yield from product(*([None] if port in empty else choices(port) for port in ports))
