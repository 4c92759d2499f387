"""Decides and builds with the stock machines, and guides the planner to the quad machines."""

from collections.abc import Callable, Iterator

from shapex_solver.bench import Inputs
from shapex_solver.codes import EMPTY, code_of, parts_of, rows_of
from shapex_solver.general.guesses import raw_parts
from shapex_solver.general.strategy import Strategy
from shapex_solver.shapez1 import stock
from shapex_solver.shapez1.construction import construct
from shapex_solver.shapez1.last_inputs import last_input_filter
from shapex_solver.shapez1.patterns import MAX_LAYERS, WIDTH, Patterns, pattern_of
from shapex_solver.supplies import missing_paintable
from shapex_solver.task import Task

_STOCK = frozenset({"cut", "rotate", "stack", "paint"})
_QUADS = frozenset({"quad_cut", "quad_paint"})


class Shapez1Strategy(Strategy):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._patterns = Patterns()
        self._known = task.toolset.known
        if self.knows_all and "analyze" not in self._known:
            self.sources = stock.needed_sources(task.target, self.sources)
        if "quad_paint" in self._known:
            task.workshop.shortcuts["quad_paint"] = lambda code: [self._column_paints(code)]

    @staticmethod
    def suits(task: Task) -> bool:
        size = task.rules.width, task.rules.max_layers
        return task.toolset.game == "shapez1" and size == (WIDTH, MAX_LAYERS)

    def obstacle(self) -> str | None:
        task = self.task
        if not self.knows_all or "analyze" in self._known:
            return None
        can_paint = not self._known.isdisjoint({"paint", "quad_paint"})
        if missing := missing_paintable(task, [k.letter for k in task.rules.kinds], can_paint):
            return missing
        # The quad machines give no pattern that the stock ones cannot.
        is_decided = "unstack" not in self._known and all(":" not in code for code in task.ground)
        if is_decided and not self._patterns.can_make(pattern_of(task.target)):
            return stock.why_it_falls(task.target)
        return None

    def construct(self) -> None:
        task = self.task
        if self._known >= _STOCK - {"paint"} and self._patterns.can_make(pattern_of(task.target)):
            paints = task.toolset.paints if "paint" in self._known else ()
            task.offer_recipe(
                construct(task.target, self.sources, paints, task.workshop, self._patterns)
            )

    def hints(self, code: str) -> Iterator[Inputs]:
        if "quad_cut" in self._known and len(filled := _filled_columns(code)) == 1:
            yield (code_of([part] * WIDTH for part in filled[0]),)
        if "stack" in self._known:
            self.task.budget.charge(40)
            yield from stock.uneven_splits(code, self._patterns, parts_of(self.sources[0])[0])
        if not self.knows_all:
            yield from super().hints(code)

    def undoings(self, code: str) -> Iterator[Inputs]:
        if "quad_paint" in self._known:
            raw, paints = raw_parts(self.sources, self.task.toolset), self._column_paints(code)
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
            return last_input_filter(self.task.goals, self._known)
        return super().last_input_filter()

    def _column_paints(self, code: str) -> tuple[str | None, ...]:
        """For each column, the paint that all its parts have, if there is one."""
        colors = [
            {cell[1] for cell in column} - {"-"} for column in zip(*rows_of(code), strict=True)
        ]
        paints = set(self.task.toolset.paints)
        return tuple(min(some) if len(some) == 1 and some <= paints else None for some in colors)


def _filled_columns(code: str) -> list[tuple[str, ...]]:
    return [column for column in zip(*rows_of(code), strict=True) if set(column) != {EMPTY}]
