"""The situations that solutions get wrong.

An aim only looks at what goes into a machine and what comes out. It holds no rule of its own, so
it suits the machines of plugins too.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from shapex_core import Operation, Quadrant, Shape


class Trial(NamedTuple):
    """A machine that was tried on literals and on registers, which held `values`."""

    machine: Operation
    operands: tuple[int | str, ...]
    values: tuple[Any, ...]
    results: tuple[Any, ...]

    @property
    def registers(self) -> list[int]:
        return [operand for operand in self.operands if isinstance(operand, int)]

    @property
    def before(self) -> list[Shape]:
        return [value for value in self.values if isinstance(value, Shape)]

    @property
    def after(self) -> list[Shape]:
        return [result for result in self.results if isinstance(result, Shape)]


Aim = Callable[[Trial], bool]


def is_productive(trial: Trial) -> bool:
    """Something new comes out, so a mistake would show."""
    return any(result is not None and result not in trial.values for result in trial.results)


def is_revealing(trial: Trial) -> bool:
    """One result has every part unchanged, so an earlier mistake still shows in it."""
    given = Counter(cell for shape in trial.before for cell in shape.cells if cell)
    return is_productive(trial) and any(given <= Counter(shape.cells) for shape in trial.after)


def builds_towers(trial: Trial) -> bool:
    """Thin, tall shapes are the ones that reach into each other."""
    return is_productive(trial) and all(
        shape.height > 1 and _parts([shape]) <= shape.height + 2 for shape in trial.after
    )


def reads_none(trial: Trial) -> bool:
    return any(value is None for value in trial.values)


def _gives_none(trial: Trial) -> bool:
    return not reads_none(trial) and any(result is None for result in trial.results)


def _works_on_layers(trial: Trial) -> bool:
    return is_productive(trial) and any(shape.height > 1 for shape in trial.before)


def _works_on_overhang(trial: Trial) -> bool:
    return is_productive(trial) and any(map(_overhangs, trial.before))


def _empties_layer(trial: Trial) -> bool:
    return any(0 < after.height < before.height for after in trial.after for before in trial.before)


def _empties_several_layers(trial: Trial) -> bool:
    return any(
        after.height + 2 <= before.height for after in trial.after for before in trial.before
    )


def _reads_one_shape_twice(trial: Trial) -> bool:
    return is_productive(trial) and len(set(trial.before)) < len(trial.before)


def _joining(holds: Callable[[Shape, Shape, Shape], bool]) -> Aim:
    """An aim for the machines that make one shape of two."""

    def aim(trial: Trial) -> bool:
        before, after = trial.before, trial.after
        return len(before) == 2 and len(after) == 1 and holds(*before, *after)

    return aim


@_joining
def _passes_layer_limit(bottom: Shape, top: Shape, result: Shape) -> bool:
    return _parts([bottom]) < _parts([result]) < _parts([bottom, top])


@_joining
def _loses_whole_top(bottom: Shape, top: Shape, result: Shape) -> bool:
    return result == bottom


@_joining
def _interlocks(bottom: Shape, top: Shape, result: Shape) -> bool:
    is_whole = _parts([result]) == _parts([bottom, top])
    return is_whole and top.height > 1 and result.height < bottom.height + top.height


@_joining
def _sinks_past_layers(bottom: Shape, top: Shape, result: Shape) -> bool:
    return bottom.height > 1 and result.layers[: bottom.height - 1] != bottom.layers[:-1]


@_joining
def _rests_above_room(bottom: Shape, top: Shape, result: Shape) -> bool:
    """The top would fit on the floor, but an overhang is in its way."""
    return not _overlap(bottom, top) and result.layers[0] == bottom.layers[0] and result != bottom


def _hangs_by_layer(level: int) -> Aim:
    """The layers of the top below this one could pass, but it is held up all the same."""

    def holds(bottom: Shape, top: Shape, result: Shape) -> bool:
        lower = _footprint(top.cells[: level * top.width], top.width)
        is_free = not lower & _footprint(bottom.cells, bottom.width)
        return is_free and result.layers[0] == bottom.layers[0] and result != bottom

    return _joining(holds)


def _footprint(cells: tuple[Quadrant | None, ...], width: int) -> set[int]:
    return {at % width for at, cell in enumerate(cells) if cell}


def _parts(shapes: list[Shape]) -> int:
    return sum(len(cells) - cells.count(None) for cells in (shape.cells for shape in shapes))


def _overlap(one: Shape, other: Shape) -> bool:
    return any(a and b for a, b in zip(one.cells, other.cells, strict=False))


def _overhangs(shape: Shape) -> bool:
    cells = shape.cells
    return any(
        above and not below for below, above in zip(cells, cells[shape.width :], strict=False)
    )


AIMS_AT_NONE: tuple[Aim, ...] = (reads_none, _gives_none, _gives_none)
AIMS: tuple[Aim, ...] = (
    is_productive,
    _works_on_layers,
    _works_on_overhang,
    _empties_layer,
    _empties_several_layers,
    _reads_one_shape_twice,
    _passes_layer_limit,
    _loses_whole_top,
    _interlocks,
    _sinks_past_layers,
    _rests_above_room,
    _hangs_by_layer(1),
    _hangs_by_layer(2),
    _hangs_by_layer(2),  # The hardest to reach.
)
