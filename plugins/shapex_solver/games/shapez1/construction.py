"""A first recipe for the stock machines, built straight from the pattern's proof.

It follows the three cases of `feasibility.py`, and makes no effort to be short. A *piece* is what
cutting and turning get out of a source, and the *filler* is any part that can be had alone.

`Cr------:--Ru----` fits in the east, but `Ru` would fall if it were stacked. So it is cut from
`Cr--Cu--:--RuCu--`, where a post of filler holds the layers apart. That is a stack of its two
layers, and each of those a stack of pieces, painted where need be.
"""

from collections.abc import Sequence

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import EMPTY, code_of, only, parts_of, rows_of, turn
from shapex_solver.engine.recipe import Recipe
from shapex_solver.games.shapez1 import feasibility
from shapex_solver.games.shapez1.feasibility import WIDTH, Patterns, Split, pattern_of


class _MissingPartError(Exception):
    """No piece gives some part by itself, as happens with sources that have layers."""


def split_codes(code: str, split: Split, filler: str) -> tuple[str, str]:
    """Colour the two sides of a split; the parts of an overflow are `filler`."""
    rows = [*rows_of(code), [filler] * WIDTH]

    def side(pattern: int) -> str:
        return code_of(
            [cell if pattern >> WIDTH * level + at & 1 else EMPTY for at, cell in enumerate(row)]
            for level, row in enumerate(rows)
        )

    return side(split.bottom), side(split.top)


def construct(attempt: Attempt, sources: Sequence[str], patterns: Patterns) -> Recipe | None:
    """Make a target whose pattern can be made. None if some part cannot be had by itself."""
    try:
        return _Construction(attempt, sources, patterns).make(attempt.target)
    except _MissingPartError:
        return None


class _Construction:
    def __init__(self, attempt: Attempt, sources: Sequence[str], patterns: Patterns) -> None:
        self._runner = attempt.runner
        self._patterns = patterns
        self._paints = attempt.toolset.paints if "paint" in attempt.toolset.known else ()
        self._made: dict[str, Recipe] = dict.fromkeys(sources, frozenset())
        self._cut_up(sources)
        self._pieces = list(self._made)

    def make(self, code: str) -> Recipe:
        if code not in self._made:
            pattern = pattern_of(code)
            if ":" not in code:
                self._make_layer(code)
            elif feasibility.fits_in_half(pattern):
                self._make_half(code)
            else:
                split = next(self._patterns.splits(pattern))
                self._do(split_codes(code, split, self._filler()), "stack")
        return self._made[code]

    def _cut_up(self, sources: Sequence[str]) -> None:
        """Make all that cutting and turning get out of the sources."""
        pieces = list(sources)
        for piece in pieces:
            turned = [code for turns in "123" for code in self._do((piece,), "rotate", turns)]
            for each in [piece, *turned] if len(parts_of(piece)) > 1 else ():
                pieces += self._do((each,), "cut")

    def _make_layer(self, code: str) -> None:
        """Paint a piece that has these kinds, or else stack the layer from two of its sides."""
        colors = {part[1] for part in parts_of(code)} - {"-"}
        if len(colors) == 1 and (color := colors.pop()) in self._paints:
            for piece in self._pieces:
                if piece[::2] == code[::2]:
                    self._do((piece,), "paint", color)
                    return
        rows = rows_of(code)
        for some, rest in ([0, 1], [2, 3]), ([0, 2], [1, 3]):
            if all(sides := (only(rows, some), only(rows, rest))):
                self._do(sides, "stack")
                return
        raise _MissingPartError

    def _make_half(self, code: str) -> None:
        """Stack it if its layers rest on each other, or else cut it, in the east or west."""
        rows = rows_of(code)
        if feasibility.is_pile(pattern_of(code)):
            self._do((code_of(rows[:-1]), code_of(rows[-1:])), "stack")
        elif only(rows, [0, 1]) == code or only(rows, [2, 3]) == code:
            post = 2 if only(rows, [0, 1]) == code else 0
            for row in rows:
                row[post] = self._filler()
            self._do((code_of(rows),), "cut")
        else:
            self._do((turn(code, -1),), "rotate", "1")

    def _filler(self) -> str:
        for piece in self._pieces:
            if len(parts := parts_of(piece)) == 1:
                return parts[0]
        raise _MissingPartError

    def _do(self, inputs: tuple[str, ...], machine: str, *settings: str) -> list[str]:
        """Make the inputs, apply an action to them, and return the shapes that are new."""
        step = self._runner.perform(self._runner.action(machine, *settings), inputs)
        recipe = frozenset([step]).union(*map(self.make, inputs))
        fresh = [code for code in step.outputs if code and code not in self._made]
        self._made.update(dict.fromkeys(fresh, recipe))
        return fresh
