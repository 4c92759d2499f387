"""What is known of the four stock machines, and lets the searches skip work or say no."""

from collections.abc import Iterator, Sequence

from shapex_solver.engine.bench import Inputs
from shapex_solver.engine.codes import EMPTY, parts_of, rows_of, turn
from shapex_solver.games.shapez1.construction import split_codes
from shapex_solver.games.shapez1.feasibility import (
    WIDTH,
    Patterns,
    fits_in_half,
    is_pile,
    pattern_of,
)

_QUADRANTS = "NE", "SE", "SW", "NW"


def why_it_falls(target: str) -> str:
    """For a shape whose pattern cannot be made."""
    rows = rows_of(target)
    floating = [
        f"layer {level + 1} {_QUADRANTS[at]}"
        for level in range(1, len(rows))
        for at, cell in enumerate(rows[level])
        if cell != EMPTY and rows[level - 1][at] == EMPTY
    ]
    return (
        f"parts float above gaps ({', '.join(floating)}), and no order of stacking keeps them all "
        "up, not even on a scaffold that is later cut away or pushed off as a fifth layer"
    )


def needed_sources(target: str, sources: Sequence[str]) -> list[str]:
    """Leave out each source that another can stand in for: only its scaffolding could be of use."""
    kinds = {part[0] for part in parts_of(target)}

    def covers(one: str, other: str) -> bool:
        return pattern_of(one) == pattern_of(other) and all(
            mine == theirs or theirs[0] not in kinds
            for mine, theirs in zip(parts_of(one), parts_of(other), strict=True)
        )

    kept: list[str] = []
    for source in sources:
        if not any(covers(other, source) for other in kept):
            kept = [other for other in kept if not covers(source, other)] + [source]
    return kept


def uneven_splits(code: str, patterns: Patterns, filler: str) -> Iterator[Inputs]:
    """Guesses for a shape that does not come apart into its layers, the plainest first."""
    if fits_in_half(pattern := pattern_of(code)) or is_pile(pattern):
        return
    # All four turns of a shape split alike, so that they share their ingredients.
    upright, turns = min((turn(code, turns), turns) for turns in range(WIDTH))
    for split in patterns.splits(pattern_of(upright)):
        yield tuple(turn(side, -turns) for side in split_codes(upright, split, filler))
