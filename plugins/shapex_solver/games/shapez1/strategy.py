"""Decides and builds with the stock machines, and guides the planner to the quad machines."""

from collections.abc import Callable, Iterator

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Inputs
from shapex_solver.engine.codes import EMPTY, code_of, parts_of, rows_of
from shapex_solver.engine.guesses import raw_parts
from shapex_solver.engine.strategy import Strategy
from shapex_solver.games.shapez1 import stock
from shapex_solver.games.shapez1.construction import construct
from shapex_solver.games.shapez1.feasibility import MAX_LAYERS, WIDTH, Patterns, pattern_of
from shapex_solver.games.shapez1.last_inputs import last_input_filter
from shapex_solver.games.supplies import missing_paintable

_STOCK = frozenset({"cut", "rotate", "stack", "paint"})
_QUADS = frozenset({"quad_cut", "quad_paint"})


class Shapez1Strategy(Strategy):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._patterns = Patterns()
        self._known = attempt.toolset.known
        if self.knows_all and "analyze" not in self._known:
            self.sources = stock.needed_sources(attempt.target, self.sources)
        if "quad_paint" in self._known:
            attempt.runner.shortcuts["quad_paint"] = lambda code: [self._column_paints(code)]

    @staticmethod
    def suits(attempt: Attempt) -> bool:
        size = attempt.rules.width, attempt.rules.max_layers
        return attempt.toolset.game == "shapez1" and size == (WIDTH, MAX_LAYERS)

    def obstacle(self) -> str | None:
        attempt = self.attempt
        if not self.knows_all or "analyze" in self._known:
            return None
        can_paint = not self._known.isdisjoint({"paint", "quad_paint"})
        if missing := missing_paintable(
            attempt, [k.letter for k in attempt.rules.kinds], can_paint
        ):
            return missing
        # The quad machines give no pattern that the stock ones cannot.
        is_decided = "unstack" not in self._known and all(
            ":" not in code for code in attempt.ground
        )
        if is_decided and not self._patterns.can_make(pattern_of(attempt.target)):
            return stock.why_it_falls(attempt.target)
        return None

    def construct(self) -> None:
        attempt = self.attempt
        if self._known >= _STOCK - {"paint"} and self._patterns.can_make(
            pattern_of(attempt.target)
        ):
            paints = attempt.toolset.paints if "paint" in self._known else ()
            attempt.offer_recipe(
                construct(attempt.target, self.sources, paints, attempt.runner, self._patterns)
            )

    def hints(self, code: str) -> Iterator[Inputs]:
        if "quad_cut" in self._known and len(filled := _filled_columns(code)) == 1:
            yield (code_of([part] * WIDTH for part in filled[0]),)
        if "stack" in self._known:
            self.attempt.budget.charge(40)
            yield from stock.uneven_splits(code, self._patterns, parts_of(self.sources[0])[0])
        if not self.knows_all:
            yield from super().hints(code)

    def undoings(self, code: str) -> Iterator[Inputs]:
        if "quad_paint" in self._known:
            raw, paints = raw_parts(self.sources, self.attempt.toolset), self._column_paints(code)
            unpainted = code_of(
                [
                    raw.get(cell[0], cell) if paint else cell
                    for cell, paint in zip(row, paints, strict=True)
                ]
                for row in rows_of(code)
            )
            if unpainted != code:
                yield (unpainted,)

    def last_input_filter(self) -> Callable[[str], object]:
        if self.knows_all and self._known <= _STOCK | _QUADS:
            return last_input_filter(self.attempt.goals, self._known)
        return super().last_input_filter()

    def _column_paints(self, code: str) -> tuple[str | None, ...]:
        """For each column, the paint that all its parts have, if there is one."""
        colors = [
            {cell[1] for cell in column} - {"-"} for column in zip(*rows_of(code), strict=True)
        ]
        paints = set(self.attempt.toolset.paints)
        return tuple(min(some) if len(some) == 1 and some <= paints else None for some in colors)


def _filled_columns(code: str) -> list[tuple[str, ...]]:
    return [column for column in zip(*rows_of(code), strict=True) if set(column) != {EMPTY}]
