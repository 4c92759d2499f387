"""Three machines that remember or roll dice: a buffer, an alternating splitter and a scrambler."""

from random import Random
from typing import NamedTuple

from shapex_core import Machine, Memory, Shape, hookimpl


class Buffer(Machine):
    """Hold up to `size` shapes, and give the oldest once that many are waiting."""

    name = "buffer"

    def run(self, shape: Shape, size: int = 3, *, queue: Memory[tuple[Shape, ...]]) -> Shape | None:
        waiting = (*(queue.value or ()), shape)
        if len(waiting) <= size:
            queue.value = waiting
            return None
        queue.value = waiting[1:]
        return waiting[0]


class Sides(NamedTuple):
    left: Shape | None
    right: Shape | None


class Alternator(Machine):
    """Send shapes left and right in turn."""

    name = "alternate"

    def run(self, shape: Shape, *, went_left: Memory[bool]) -> Sides:
        went_left.value = not went_left.value
        return Sides(shape, None) if went_left.value else Sides(None, shape)


class Scrambler(Machine):
    """Turn a shape by chance."""

    name = "scramble"

    def run(self, shape: Shape, *, dice: Random) -> Shape:
        return shape.rotate(dice.randrange(1, shape.width))


@hookimpl
def register_machines() -> list[Machine]:
    return [Buffer(), Alternator(), Scrambler()]
