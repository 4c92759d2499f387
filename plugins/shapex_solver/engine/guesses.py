"""Guesses at what a shape was made from. They name no machine: the runner tries each on all.

A wrong guess costs a little time, and a missing one costs recipes. A *raw part* is how a kind comes
from the sources. *Scaffold* is a part that only holds others up, and is later cut away.

>>> raw = raw_parts(["CuCuCuCu", "RuRuRuRu"], paints="rgb")
>>> list(simpler("CrRr----", raw))  # Two parts side by side, or the same unpainted.
[('--Rr----', 'Cr------'), ('CuRu----',)]
>>> list(widened("Cu------:--Ru----", raw, max_layers=4))[:2]
[('Cu----Cu:--RuRu--',), ('Cu--CuCu:--RuRuRu',)]
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, pairwise

from shapex_solver.engine.codes import (
    EMPTY,
    code_of,
    columns_of,
    kinds_of,
    only,
    parts_of,
    rows_of,
    turn,
)
from shapex_solver.engine.runner import Inputs


def raw_parts(sources: Iterable[str], paints: Collection[str]) -> dict[str, str]:
    """For each kind, a part that a source has; best one whose colour no painter could give."""
    parts = [part for source in sources for part in parts_of(source)]
    raw: dict[str, str] = {}
    for part in sorted(parts, key=lambda part: part[1] in paints):
        raw.setdefault(part[0], part)
    return raw


def turned(code: str) -> list[str]:
    """The shape in each of its other turns."""
    return [turn(code, turns) for turns in range(1, len(code.partition(":")[0]) // 2)]


def simpler(code: str, raw_parts: Mapping[str, str]) -> Iterator[Inputs]:
    """Inputs with fewer parts or less paint. `raw_parts` maps each kind to a source's part."""
    layers, rows, parts = code.split(":"), rows_of(code), parts_of(code)
    for height in range(1, len(layers)):
        yield ":".join(layers[:height]), ":".join(layers[height:])
    if len(layers) == 1:
        yield from _layer_splits(code)
    if len({part[1] for part in parts}) == 1:
        raw = code_of([raw_parts.get(cell[0], cell) for cell in row] for row in rows)
        if raw != code:
            yield (raw,)
    # A kind that no source has was added by a machine, to something that lacked it.
    for added in sorted({part for part in parts if part[0] not in raw_parts}):
        if rest := code_of([EMPTY if cell == added else cell for cell in row] for row in rows):
            yield (rest,)
    # Or it was pushed under the rest, as a layer of its own.
    if len(layers) > 1 and parts[0][0] not in raw_parts:
        yield (":".join(layers[1:]),)


def halves(code: str) -> Iterator[Inputs]:
    """The east and the west, if the shape has both."""
    rows = rows_of(code)
    width = len(rows[0])
    east, west = only(rows, range(width // 2)), only(rows, range(width // 2, width))
    if east and west:
        yield east, west


def widened(code: str, raw_parts: Mapping[str, str], max_layers: int) -> Iterator[Inputs]:
    """For a shape that fits in the east or west, shapes that add something opposite."""
    rows = rows_of(code)
    half = len(rows[0]) // 2
    is_east = only(rows, range(half)) == code
    if not is_east and only(rows, range(half)):
        return
    own = [row[:half] if is_east else row[half:] for row in rows]
    # A mirror image opposite turns each lone quadrant into a half, which is cheaper to come by.
    mirrored = [(row, row[::-1]) for row in own]
    designs = [mirrored]
    if len(rows) > 1 or any(part[0] not in raw_parts for part in parts_of(code)):
        # Layers may need scaffold: one of each row's own parts (any beats `EMPTY`), or a raw one.
        designs.append([(row, [max(row)] * half) for row in own])
        usable = [part for part in parts_of(code) if part[0] in raw_parts]
        for part in dict.fromkeys([*usable, *list(raw_parts.values())[:2]]):
            designs.append([(row, [part] * half) for row in own])
            designs.append(_bridged(mirrored, part))
    codes = (
        code_of(kept + lost if is_east else lost + kept for kept, lost in design)
        for design in designs
        if len(design) <= max_layers
    )
    yield from ((each,) for each in dict.fromkeys(codes))


def scaffolded(code: str, raw_parts: Mapping[str, str]) -> Iterator[Inputs]:
    """The shape with scaffold in its gaps, for an unknown machine that may take that out again.

    The scaffold fills one empty column, then all of them, and then every gap. It is the shape's own
    first part, or a raw one of another kind.
    """
    rows, own = rows_of(code), parts_of(code)[0]
    empty = [at for at, column in enumerate(columns_of(code)) if set(column) == {EMPTY}]
    foreign = [part for kind, part in raw_parts.items() if kind not in kinds_of(code)]
    places = [*([at] for at in empty), empty, range(len(rows[0]))]
    codes = (
        code_of(
            [part if c == EMPTY and at in filled else c for at, c in enumerate(r)] for r in rows
        )
        for part in [own, *foreign[:1]]
        for filled in places
    )
    yield from ((each,) for each in dict.fromkeys(codes) if each != code)


_Design = list[tuple[list[str], list[str]]]
"""For each layer of a widened shape, the half that is kept and the half that is cut away."""


def _bridged(design: _Design, part: str) -> _Design:
    """Put a layer of scaffold between layers that would not touch."""
    half = len(design[0][0])
    bridged = design[:1]
    for (below, _), layer in pairwise(design):
        if all(EMPTY in pair for pair in zip(below, layer[0], strict=True)):
            bridged.append(([EMPTY] * half, [part] * half))
        bridged.append(layer)
    return bridged


@lru_cache(maxsize=4096)
def _layer_splits(layer: str) -> tuple[Inputs, ...]:
    """Part a layer into two arcs, or into one sort of part and the rest."""
    (row,) = rows_of(layer)
    blank = EMPTY * len(row)  # `start` and `end` count characters, two for each cell.
    splits = [
        (
            blank[:start] + layer[start:end] + blank[end:],
            layer[:start] + blank[start:end] + layer[end:],
        )
        for start, end in combinations(range(0, len(layer), 2), 2)
    ]
    for part in dict.fromkeys(row):
        alike = "".join([cell if cell == part else EMPTY for cell in row])
        splits.append((alike, "".join([EMPTY if cell == part else cell for cell in row])))
    return tuple(dict.fromkeys(tuple(sorted(split)) for split in splits if blank not in split))
