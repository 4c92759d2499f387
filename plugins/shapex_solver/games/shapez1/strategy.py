"""Builds a first recipe with the stock machines, and points the general searches to the rest.

The general guesses part a shape between its layers. That fails where a part floats, as `Ru` does in
`RuCw--Cw:----Ru--`: stacked last, it would fall. The *hints* here are the uneven splits that
`feasibility.py` knows to work, such as `--Cw----:----Ru--` stacked on `Ru----Cw`.
"""

from collections.abc import Callable, Iterator, Sequence

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import EMPTY, code_of, columns_of, kinds_of, parts_of, rows_of, turn
from shapex_solver.engine.guesses import raw_parts
from shapex_solver.engine.recipe import Recipe, nodes_of
from shapex_solver.engine.runner import Inputs
from shapex_solver.games.pairs import PairingStrategy
from shapex_solver.games.patches import PatchSearch
from shapex_solver.games.shapez1.construction import construct, split_codes
from shapex_solver.games.shapez1.feasibility import WIDTH, is_simple, pattern_of, patterns_under
from shapex_solver.games.shapez1.last_inputs import FILTERED_MACHINES, last_input_filter

_WORK_OF_SPLITTING = 40


class Shapez1Strategy(PairingStrategy):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._patterns = patterns_under(attempt.rules.max_layers)
        self._known = attempt.toolset.known
        self._patches = PatchSearch.of(attempt)
        if attempt.knows_all and "analyze" not in self._known:
            self.sources = _needed_sources(attempt.target, self.sources)
        if "quad_paint" in self._known:
            attempt.runner.deduced["quad_paint"] = self._column_paints

    def construct(self) -> None:
        for recipe in self.ready(self.attempt.target):
            self.attempt.offer_recipe(recipe)
        has_machines = self._known >= {"cut", "rotate", "stack"}
        if has_machines and self._patterns.can_make(pattern_of(self.attempt.target)):
            self.attempt.offer_recipe(construct(self.attempt, self.sources, self._patterns))

    def hints(self, code: str) -> Iterator[Inputs]:
        filled = [column for column in columns_of(code) if set(column) != {EMPTY}]
        if "quad_cut" in self._known and len(filled) == 1:
            yield (code_of([part] * WIDTH for part in filled[0]),)
        if "stack" in self._known:
            self.attempt.budget.charge(_WORK_OF_SPLITTING)
            yield from () if is_simple(pattern_of(code)) else self._uneven_splits(code)
        if not self.attempt.knows_all:
            yield from super().hints(code)

    def simpler(self, code: str) -> Iterator[Inputs]:
        """The shape before a quad painter, which paints each column by itself."""
        if "quad_paint" in self._known:
            raw = raw_parts(self.sources, self.attempt.toolset.paints)
            paints = self._column_paints(code)
            unpainted = code_of(
                [raw.get(cell[0], cell) if paints[at] else cell for at, cell in enumerate(row)]
                for row in rows_of(code)
            )
            if unpainted != code:
                yield (unpainted,)

    def ready(self, code: str) -> Iterator[Recipe]:
        if self._patches and (wire := self._patches.make_shape(code)):
            yield frozenset(node.step for node in nodes_of(wire))

    def last_input_filter(self) -> Callable[[str], object]:
        if self.attempt.knows_all and self._known <= FILTERED_MACHINES:
            return last_input_filter(self.attempt.goals, self._known, self.attempt.rules.max_layers)
        return super().last_input_filter()

    def _uneven_splits(self, code: str) -> Iterator[Inputs]:
        # All four turns of a shape split alike, so that they share their ingredients.
        upright, turns = min((turn(code, turns), turns) for turns in range(WIDTH))
        filler = parts_of(self.sources[0])[0]
        patterns = self._patterns
        if not (self.attempt.knows_all or patterns.can_make(pattern_of(upright))):
            patterns = patterns_under(self.attempt.rules.max_layers, is_hopeful=True)
        for split in patterns.splits(pattern_of(upright)):
            yield tuple(turn(side, -turns) for side in split_codes(upright, split, filler))

    def _column_paints(self, code: str) -> list[str | None]:
        """For each column, the paint that all its parts have, if there is one."""
        colors = [{cell[1] for cell in column} - {"-"} for column in columns_of(code)]
        paints = set(self.attempt.toolset.paints)
        return [min(some) if len(some) == 1 and some <= paints else None for some in colors]


def _needed_sources(target: str, sources: Sequence[str]) -> list[str]:
    """Leave out each source that another can stand in for: only its scaffolding could be of use."""
    kinds = kinds_of(target)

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
