"""The last steps that could have made a shape, with the machines of shapez 1."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from shapex_core import Quadrant, Shape
from shapex_plan.search.columns import Column, Half, assemble, columns_of, loose_levels
from shapex_plan.search.machines import WIDTH, Machines, Use

_HALVES = ((0, 1), (2, 3)), ((1, 2), (3, 0))
_BIPARTITIONS = (
    *_HALVES,
    ((0, 2), (1, 3)),
    *(((lone,), tuple({*range(WIDTH)} - {lone})) for lone in range(WIDTH)),
)


class Unmaker:
    def __init__(self, machines: Machines, sources: Sequence[Shape]) -> None:
        self._machines = machines
        self._paints = machines.paints
        parts = [part for source in sources for part in source.cells if part]
        parts.sort(key=lambda part: part.color not in self._paints)
        self._raw_parts = {part.kind: part for part in parts}
        self.stand_ins = _stand_ins(sources)

    def last_steps(self, shape: Shape, halves: Sequence[Half]) -> Iterator[Use]:
        columns = columns_of(shape)
        yield from self._unpaint(shape, columns)
        if "stack" in self._machines:
            yield from self._unstack(shape, columns, is_wide=not halves)
        for upper, lower in halves if "cut" in self._machines else ():
            yield from _uses("cut", self._widened(upper, lower))
        if len(halves) == 2 and "quad_cut" in self._machines:
            (column,) = filter(any, columns)
            spare = self._cheapened(column)
            yield from _uses("quad_cut", [[column] * WIDTH, [column, column, spare, spare]])

    def _unpaint(self, shape: Shape, columns: Sequence[Column]) -> Iterator[Use]:
        colors = [self._paint_of(column) for column in columns]
        if not any(colors):
            return
        bare = assemble(
            tuple(part and self._raw_parts.get(part.kind, part) for part in column)
            if color
            else column
            for column, color in zip(columns, colors, strict=True)
        )
        if "quad_paint" in self._machines:
            yield Use("quad_paint", (bare, *colors))
        if "paint" in self._machines and (color := self._paint_of(shape.cells)):
            yield Use("paint", (bare, color))

    def _paint_of(self, cells: Column) -> str | None:
        colors = {part.color for part in cells if part}
        return colors.pop() if len(colors) == 1 and colors <= self._paints else None

    def _unstack(self, shape: Shape, columns: Sequence[Column], *, is_wide: bool) -> Iterator[Use]:
        height, limit = shape.height, self._machines.rules.max_layers
        pairs = [_parted(columns, [level] * WIDTH) for level in range(1, height)]
        sides = _BIPARTITIONS if height == 1 else _HALVES
        pairs += [(shape.select(one), shape.select(other)) for one, other in sides]
        if is_wide and loose_levels(columns):
            pairs += _staggered(columns)
        for bottom, top in pairs:
            if bottom and top and bottom.overlay(top, limit) == shape:
                yield Use("stack", (bottom, top))

    def _widened(self, upper: Column, lower: Column) -> Iterator[Sequence[Column]]:
        """Shapes with this eastern half. A mirror image opposite makes halves of lone columns."""
        yield upper, lower, lower, upper
        yield upper, lower, self._cheapened(lower), self._cheapened(upper)
        if not (loose := loose_levels([upper, lower])):
            return
        own = self._cheapened(tuple(a or b for a, b in zip(upper, lower, strict=True)))
        yield from ((upper, lower, *west) for west in [(own, own), (own, ()), ((), own)])
        if len(own) + len(loose) <= self._machines.rules.max_layers:
            # The cut takes these layers of scaffold away, and the layers that they bore close up.
            for part in dict.fromkeys(self._raw_parts.get(p.kind) for p in own if p):
                east = [_with_layers(column, loose, None) for column in (upper, lower)]
                yield [*east, *(_with_layers(column, loose, part) for column in (lower, upper))]

    def _cheapened(self, column: Column) -> Column:
        """The same in kinds that are easier to come by, for a part that will be thrown away."""
        return tuple(
            part and Quadrant(self.stand_ins.get(part.kind, part.kind), part.color)
            for part in column
        )


def _stand_ins(sources: Sequence[Shape]) -> dict[str, str]:
    """For a kind that comes only beside another, as windmills do beside rectangles, that other."""
    mixes = [sorted({part.kind for part in source.cells if part}) for source in sources]
    pure = {kinds[0] for kinds in mixes if len(kinds) == 1}
    return {
        a: b for kinds in mixes for a, b in product(kinds, kinds) if b in pure and a not in pure
    }


def _uses(machine: str, designs: Iterable[Sequence[Column]]) -> Iterator[Use]:
    return (Use(machine, (assemble(design),)) for design in designs)


def _parted(columns: Sequence[Column], levels: Sequence[int]) -> tuple[Shape | None, Shape | None]:
    """What lies below each column's level, and the rest."""
    placed = list(zip(columns, levels, strict=True))
    bottom = assemble(column[:level] for column, level in placed)
    return bottom, assemble((None,) * level + column[level:] for column, level in placed)


def _staggered(columns: Sequence[Column]) -> Iterator[tuple[Shape | None, Shape | None]]:
    """Part a shape so that a layer which floats is held by a half, which scaffold can make."""
    for level, start in product(loose_levels(columns), range(WIDTH)):
        in_half = [(position - start) % WIDTH < 2 for position in range(WIDTH)]
        for inside, outside in (level + 1, level - 1), (level + 1, level), (level - 1, level):
            yield _parted(columns, [inside if is_in else outside for is_in in in_half])


def _with_layers(column: Column, levels: Sequence[int], part: Quadrant | None) -> Column:
    cells = list(column)
    for level in reversed(levels):
        cells.insert(level, part)
    return tuple(cells)
