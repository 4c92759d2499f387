"""The reverse rules of the factory search: the last calls that could have made a shape.

A *call* is an action with its inputs, not yet run. There is a rule for each machine. For
`CrRr----`, they give:

    paint r   on CuRu----                 the same, unpainted
    stack     on Cr------ and --Rr----    two sides that fall to one floor
    cut       on CrRrRrCr                 the half with its mirror image opposite

A *stand-in* is a kind that is easier to come by than another, as rectangles are beside windmills.
Parts that will be thrown away are made of stand-ins.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from shapex_solver.engine.actions import Action
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import kinds_of, only, rows_of
from shapex_solver.engine.guesses import raw_parts
from shapex_solver.engine.recipe import nodes_of
from shapex_solver.engine.runner import Inputs
from shapex_solver.games.patches import PatchSearch
from shapex_solver.games.shapez1.factory.columns import Column, assemble, loose_levels, split
from shapex_solver.games.shapez1.feasibility import WIDTH

Call = tuple[Action, Inputs]
# Ways to part the four positions in two: into halves, and for one layer in every other way too.
_HALVES = [((0, 1), (2, 3)), ((1, 2), (3, 0))]
_LONE = [((lone,), tuple({*range(WIDTH)} - {lone})) for lone in range(WIDTH)]
_ALL_SIDES = [*_HALVES, ((0, 2), (1, 3)), *_LONE]


class ReverseRules:
    def __init__(self, attempt: Attempt) -> None:
        self._runner = attempt.runner
        self._known = attempt.toolset.known
        self._paints = frozenset(attempt.toolset.paints)
        self._max_layers = attempt.rules.max_layers
        self._patches = PatchSearch.of(attempt)
        self._raw_parts = raw_parts(attempt.ground, self._paints)
        mixes = [sorted(kinds_of(source)) for source in attempt.ground]
        pure = {kinds[0] for kinds in mixes if len(kinds) == 1}
        pairs = (pair for kinds in mixes for pair in product(kinds, kinds))
        self._stand_ins = {rare: easy for rare, easy in pairs if easy in pure and rare not in pure}

    def last_calls(self, code: str, halves: Sequence[tuple[Column, Column]]) -> Iterator[Call]:
        """Calls that each make some turn of the shape. `halves` are those of its product."""
        columns = split(code)
        yield from self._unpainted(columns)
        yield from self._from_patches(code)
        if "stack" in self._known:
            yield from self._unstacked(code, columns, is_wide=not halves)
        for north, south in halves if "cut" in self._known else ():
            yield from self.cuts("cut", self._widened(north, south))
        if len(halves) == 2 and "quad_cut" in self._known:
            (column,) = filter(any, columns)
            spare = self.cheapened(column)
            yield from self.cuts("quad_cut", [[column] * WIDTH, [column, column, spare, spare]])

    def cuts(self, cutter: str, shapes: Iterable[Sequence[Column]]) -> Iterator[Call]:
        return ((self._runner.action(cutter), (assemble(columns),)) for columns in shapes)

    def cheapened(self, column: Column) -> Column:
        """The same column in stand-ins."""
        return tuple(part and self._stand_ins.get(part[0], part[0]) + part[1] for part in column)

    def _from_patches(self, code: str) -> Iterator[Call]:
        """The last call, rotators aside, that the patch search has for a layer."""
        wire = self._patches and self._patches.make_shape(code)
        steps = [node.step for node in nodes_of(wire)] if wire else []
        yield from [(s.action, s.inputs) for s in steps if s.action.machine != "rotate"][-1:]

    def _unpainted(self, columns: Sequence[Column]) -> Iterator[Call]:
        colors = list(map(self._paint_of, columns))
        if not any(colors):
            return
        bare = assemble(
            tuple(self._raw_parts.get(part[:1], part) for part in column) if color else column
            for column, color in zip(columns, colors, strict=True)
        )
        if "quad_paint" in self._known:
            yield self._runner.action("quad_paint", *colors), (bare,)
        if "paint" in self._known and (color := self._paint_of(sum(columns, ()))):
            yield self._runner.action("paint", color), (bare,)

    def _paint_of(self, cells: Column) -> str | None:
        """The paint that all these parts have, if there is one."""
        colors = {part[1] for part in cells if part}
        return colors.pop() if len(colors) == 1 and colors <= self._paints else None

    def _unstacked(self, code: str, columns: Sequence[Column], *, is_wide: bool) -> Iterator[Call]:
        """Part a shape between layers or between sides. The stacker shows which of these hold."""
        rows, stack = rows_of(code), self._runner.action("stack")
        pairs = [_parted(columns, [level] * WIDTH) for level in range(1, len(rows))]
        sides = _ALL_SIDES if len(rows) == 1 else _HALVES
        pairs += [(only(rows, one), only(rows, other)) for one, other in sides]
        if is_wide:
            pairs += _staggered(columns)
        for pair in pairs:
            if all(pair) and code in self._runner.perform(stack, pair).outputs:
                yield stack, pair

    def _widened(self, north: Column, south: Column) -> Iterator[Sequence[Column]]:
        """Shapes with this eastern half. A mirror image opposite makes halves of lone columns."""
        yield north, south, south, north
        yield north, south, self.cheapened(south), self.cheapened(north)
        if not (loose := loose_levels([north, south])):
            return
        # The half has floating layers, so the west must hold them up: with a gapless column.
        post = self.cheapened(tuple(a or b for a, b in zip(north, south, strict=True)))
        yield from ((north, south, *west) for west in [(post, post), (post, ()), ((), post)])
        if len(post) + len(loose) <= self._max_layers:
            # Or with layers of scaffold. The cut takes those away, and the other layers close up.
            for part in dict.fromkeys(self._raw_parts.get(part[0], "") for part in post):
                east = [_with_layers(column, loose, "") for column in (north, south)]
                yield [*east, *(_with_layers(column, loose, part) for column in (south, north))]


def _parted(columns: Sequence[Column], levels: Sequence[int]) -> Inputs:
    """What lies below each column's level, and the rest."""
    placed = list(zip(columns, levels, strict=True))
    bottom = assemble(column[:level] for column, level in placed)
    return bottom, assemble(("",) * level + column[level:] for column, level in placed)


def _staggered(columns: Sequence[Column]) -> Iterator[Inputs]:
    """Part a shape so that a layer which floats is held by a half, which scaffold can make."""
    for level, start in product(loose_levels(columns), range(WIDTH)):
        in_half = [(position - start) % WIDTH < 2 for position in range(WIDTH)]
        for inside, outside in (level + 1, level - 1), (level + 1, level), (level - 1, level):
            yield _parted(columns, [inside if is_in else outside for is_in in in_half])


def _with_layers(column: Column, levels: Sequence[int], part: str) -> Column:
    """The column with this part, or a gap, slipped in below each of these levels."""
    cells = list(column)
    for level in reversed(levels):
        cells.insert(level, part)
    return tuple(cells)
