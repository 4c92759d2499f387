"""A plugin whose machines take and give unions."""

from typing import NamedTuple

from shapex_core import Machine, Memory, Paint, Shape, hookimpl

Cargo = Shape | Paint


class Sorted(NamedTuple):
    same: Cargo | None
    other: Cargo | None


class Sort(Machine):
    name, opcode = "sort", 5

    def run(self, item: Cargo, wanted: Cargo | bool) -> Sorted:
        return Sorted(item, None) if wanted in (item, True) else Sorted(None, item)


class Echo(Machine):
    name, opcode = "echo", 6

    def run(self, value: str | float | int | bool | None) -> str | float | int | bool | None:
        return value


class Lag(Machine):
    """Give back the value before the last."""

    name = "lag"

    def run(self, value: int | str, *, queue: Memory[tuple[int | str, ...]]) -> int | str | None:
        values = *(queue.value or ()), value
        queue.value = values[-2:]
        return values[0] if len(values) > 2 else None


class Latch(Machine):
    name = "latch"

    def run(self, item: Cargo | bool, *, last: Memory[Cargo | bool]) -> Cargo | bool | None:
        before, last.value = last.value, item
        return before


class Flip(Machine):
    """Mirror a shape, but only if told to; let a paint through."""

    name = "flip"

    def run(self, item: Cargo, signal: Shape | bool) -> Cargo:
        if isinstance(item, Shape) and signal is True:
            cells = [cell for layer in item.layers for cell in reversed(layer.quadrants)]
            return Shape.from_cells(cells, item.width)
        return item


@hookimpl
def register_machines():
    return [Sort(), Echo(), Lag(), Latch(), Flip()]
