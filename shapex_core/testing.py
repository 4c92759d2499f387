"""Checks for a plugin's own tests. They raise `AssertionError`, so any test runner will do."""

import random
from collections.abc import Iterator
from typing import Any

from shapex_core.errors import InputError, RunError, ShapexError
from shapex_core.layer import NO_COLOR, Layer, Quadrant
from shapex_core.machine.base import Machine
from shapex_core.machine.operation import Operation
from shapex_core.machine.signature import Port
from shapex_core.registry.loading import STOCK_MODULES
from shapex_core.registry.table import Registry
from shapex_core.rules import Rules
from shapex_core.shape import Shape

__all__ = ["check_machine", "check_table"]

_Inputs = tuple[Any, ...]


class _CheckError(ShapexError, AssertionError):
    pass


class _RefusedError(Exception):
    pass


def check_machine(
    machine: Machine | str, registry: Registry | None = None, *, runs: int = 300, seed: int = 0
) -> None:
    """Try a machine on random inputs, and report a small one on which it misbehaves.

    The results must match the annotations, be valid under the rule set, and be the same twice.
    A machine may refuse some inputs with `InputError`. The default registry has the stock plugins.
    """
    __tracebackhide__ = True
    operation, rules = _find(machine, registry)
    rng = random.Random(seed)
    accepted = 0
    for _ in range(runs):
        inputs = tuple(_random_value(port, rules, rng) for port in operation.operands)
        try:
            if _problem(operation, inputs):
                inputs = _shrink(operation, inputs)
                words = " ".join([operation.name, *map(_word, operation.operands, inputs)])
                raise _CheckError(f"'{words}' fails: {_problem(operation, inputs)}")
            accepted += 1
        except _RefusedError:
            continue
    if not accepted:
        raise _CheckError(
            f"{operation.name} accepted none of {runs} inputs, so nothing was checked"
        )


def check_table(machine: Machine | str, table: str, registry: Registry | None = None) -> None:
    """Check rows of the form `OPERAND ... -> OUTPUT ...`, and report every one that differs."""
    __tracebackhide__ = True
    operation, _ = _find(machine, registry)
    rows = [row for line in table.splitlines() if (row := line.partition("#")[0].strip())]
    failures = [] if rows else ["the table has no row"]
    for row in rows:
        operands, arrow, expected = row.partition("->")
        try:
            if not arrow:
                raise InputError("write 'OPERAND ... -> OUTPUT ...'")
            outputs = operation.apply(*(None if w == "None" else w for w in operands.split()))
        except ShapexError as error:
            failures.append(f"{row}: {error}")
            continue
        if list(map(str, outputs)) != expected.split():
            failures.append(f"{row}: got {' '.join(map(str, outputs)) or 'no output'}")
    if failures:
        raise _CheckError("\n".join([f"{operation.name} does not match its table:", *failures]))


def _find(machine: Machine | str, registry: Registry | None) -> tuple[Operation, Rules]:
    if registry is None:
        registry = Registry([*STOCK_MODULES, *([] if isinstance(machine, str) else [machine])])
    elif not isinstance(machine, str):
        raise InputError(f"with a registry, give the machine's name: {machine.name!r}")
    return registry.machine(machine if isinstance(machine, str) else machine.name), registry.rules


def _random_value(port: Port, rules: Rules, rng: random.Random) -> Any:
    if port.optional and rng.random() < 0.25:
        return None
    if port.type.annotation is Shape:
        return _random_shape(rules, rng)
    if not port.type.examples:
        raise InputError(
            f"give the value type {port.type.name} some examples to draw {port.name} from"
        )
    return port.type.parse(rng.choice(port.type.examples))


def _random_shape(rules: Rules, rng: random.Random) -> Shape:
    def part() -> Quadrant:
        kind = rng.choice(rules.kinds)
        return Quadrant(kind.letter, rng.choice(rules.colors).letter if kind.colored else NO_COLOR)

    while True:
        density = rng.choice((0.3, 0.6, 1))
        layers = (
            Layer(part() if rng.random() < density else None for _ in range(rules.width))
            for _ in range(rng.randint(1, rules.max_layers))
        )
        if shape := Shape.from_layers(layers):
            return shape


def _problem(operation: Operation, inputs: _Inputs) -> str | None:
    try:
        outputs = operation.call(*inputs)
        texts = list(map(_word, operation.outputs, outputs))
        again = list(map(_word, operation.outputs, operation.call(*inputs)))
        for port, value in zip(operation.outputs, outputs, strict=True):
            if value is not None:
                port.type._format_reversibly(value)
    except RunError as error:
        if isinstance(error.__cause__, InputError):
            raise _RefusedError from error
        return str(error)
    except InputError as error:
        return f"its result is not valid: {error}"
    if texts != again:
        return f"it gave {' '.join(texts)}, and then {' '.join(again)}"
    return None


def _shrink(operation: Operation, inputs: _Inputs) -> _Inputs:
    for at, (port, value) in enumerate(zip(operation.operands, inputs, strict=True)):
        for smaller in _smaller_values(port, value):
            candidate = (*inputs[:at], smaller, *inputs[at + 1 :])
            try:
                if _problem(operation, candidate):
                    return _shrink(operation, candidate)
            except _RefusedError:
                continue
    return inputs


def _smaller_values(port: Port, value: object) -> Iterator[Shape | None]:
    if port.optional and value is not None:
        yield None
    if isinstance(value, Shape):
        layers = value.layers
        for level, layer in enumerate(layers):
            ring = layer.quadrants
            thinner = [Layer([*ring[:at], None, *ring[at + 1 :]]) for at, q in enumerate(ring) if q]
            for replacement in [[], *([each] for each in thinner)]:
                if shape := Shape.from_layers(
                    [*layers[:level], *replacement, *layers[level + 1 :]]
                ):
                    yield shape


def _word(port: Port, value: object) -> str:
    return "None" if value is None else port.type.format(value)
