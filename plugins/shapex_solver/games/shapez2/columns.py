"""The table of the columns that can be made, and how each one is made beside a scaffold."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from shapex_solver.games.shapez2.pattern_physics import (
    CRYSTAL,
    GAP,
    ORDINARY,
    PIN,
    PatternPhysics,
    Ring,
)

# The usual moves miss a few columns. These shapes give them, when a push overflows.
_RARE_PARENTS = {
    4: [("-Sc", "SPSS", "cccc", "cSSS")],
    5: [
        ("-Sc", "SPSSS", "ccccc", "cSSSS"),
        ("--Sc", "SSPSS", "ccccc", "ccSSS"),
        ("-Scc", "SPSSS", "ccccc", "cSSSS"),
        ("ccSc", "SSPSS", "ccccc", "ScSSS"),
    ],
}


class Origin(NamedTuple):
    """A shape that is pushed onto pins, or else cut. The column is the first of the result."""

    parent: Ring
    is_push: bool

    def result(self, physics: PatternPhysics) -> Ring:
        return physics.pushed(self.parent) if self.is_push else physics.east(self.parent)


@cache
def column_table(width: int, max_layers: int) -> Mapping[str, Origin | None]:
    """None is for the columns that come from the crystal generator or the stacker."""
    physics = PatternPhysics(width, max_layers)
    words = (product(ORDINARY + CRYSTAL, repeat=size) for size in range(max_layers + 1))
    table: dict[str, Origin | None] = {"".join(word): None for some in words for word in some}
    pending = list(table)

    def add(column: str, origin: Origin | None) -> None:
        if column not in table:
            table[column] = origin
            pending.append(column)

    def exhaust() -> None:
        for parent in pending:
            for column in _stacked(parent, max_layers):
                add(column, None)
            for origin in _origins(parent, width) if CRYSTAL in parent else ():
                add(origin.result(physics)[0], origin)
        pending.clear()

    exhaust()
    for parent in _RARE_PARENTS.get(max_layers, ()):
        origin = Origin(_widened(parent, width, ORDINARY * max_layers), is_push=True)
        add(origin.result(physics)[0], origin)
    exhaust()
    return table


def _stacked(parent: str, max_layers: int) -> Iterator[str]:
    for level in range(len(parent), max_layers):
        yield parent.ljust(level, GAP) + ORDINARY
    if len(parent) < max_layers:
        yield parent + PIN


def _origins(parent: str, width: int) -> Iterator[Origin]:
    post = ORDINARY * len(parent)
    yield Origin(_widened((parent, post, post, post), width, post), is_push=True)
    for level, cell in enumerate(parent):
        below, above = post[:level], post[level + 1 :]
        if cell == CRYSTAL:  # A crystal across the blade shatters it.
            yield Origin(
                _widened((parent, post, post, below + CRYSTAL + above), width, post), False
            )
        elif cell == ORDINARY:  # Beside a pin, nothing holds it once the west is gone.
            yield Origin(_widened((parent, below + PIN + above, post, post), width, post), False)


def _widened(ring: Ring, width: int, post: str) -> Ring:
    return ring[:2] + (post,) * (width - len(ring)) + ring[2:]
