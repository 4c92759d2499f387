"""Runs the searches in turn, within the time allowed."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from shapex_solver import guesses, stock
from shapex_solver.clock import Clock, ExhaustedError
from shapex_solver.codes import parts_of
from shapex_solver.construction import construct
from shapex_solver.exhaustive import Exhaustive
from shapex_solver.patterns import Patterns, pattern_of
from shapex_solver.planner import Planner
from shapex_solver.toolset import Toolset
from shapex_solver.workshop import Recipe, Workshop

# Trying everything gets nowhere near a longer recipe than this, so the planner has the time.
_EXHAUSTIVE_REACH = 9


class Outcome(NamedTuple):
    """A recipe, or else a reason. `proven` says that it is the shortest, or that there is none."""

    recipe: Recipe | None
    proven: bool
    reason: str = ""


class Search:
    def __init__(self, target: str, sources: Sequence[str], toolset: Toolset, clock: Clock) -> None:
        self._target = target
        self._sources = stock.needed_sources(target, sources) if toolset.only_stock else sources
        self._toolset = toolset
        self._clock = clock
        self._patterns = Patterns()
        self._best: Recipe | None = None
        self._lower_bound = 1

    def run(self) -> Outcome:
        target, toolset, rules = self._target, self._toolset, self._toolset.registry.rules
        if target in self._sources:
            return Outcome(frozenset(), proven=True)
        if toolset.only_stock and (
            why := stock.obstacle(target, self._sources, rules, self._patterns)
        ):
            return Outcome(None, proven=True, reason=why)
        workshop = self._workshop()
        if toolset.has_stock and self._patterns.can_make(pattern_of(target)):
            self._offer(construct(target, self._sources, workshop, self._patterns))
        reason = "it tried all that it knows"
        try:
            self._improve(workshop)
        except ExhaustedError as error:
            reason = str(error)
        is_shortest = self._best is not None and len(self._best) <= self._lower_bound
        return Outcome(self._best, is_shortest, reason)

    def _workshop(self, *, any_single_color: bool = False) -> Workshop:
        operations, rules = self._toolset.operations, self._toolset.registry.rules
        colors = {part[1] for part in parts_of(self._target)}
        return Workshop(operations, rules, self._clock, colors, any_single_color=any_single_color)

    def _improve(self, workshop: Workshop) -> None:
        """Give the planner and the exhaustive search about the same time each."""
        self._clock.check()
        exhaustive = self._exhaustive(workshop)
        attempts = exhaustive.attempts()

        def is_done() -> bool:
            if self._toolset.only_stock:  # Only then is it known that nothing untried could help.
                self._lower_bound = exhaustive.lower_bound
            return self._best is not None and len(self._best) <= exhaustive.lower_bound

        def try_everything(until: float) -> None:
            for recipe in attempts:
                self._offer(recipe)
                if is_done() or self._clock.elapsed > until:
                    return

        try_everything(until=0)
        rounds = Planner(workshop, self._sources, self._hints).rounds(self._target)
        while not is_done():
            start = self._clock.elapsed
            if (recipe := next(rounds, None)) is None:
                try_everything(until=inf)
                return
            self._offer(recipe)
            if len(recipe) <= _EXHAUSTIVE_REACH:
                try_everything(until=2 * self._clock.elapsed - start)

    def _exhaustive(self, workshop: Workshop) -> Exhaustive:
        if self._toolset.only_stock:
            could_finish = stock.last_input_filter(self._target)
            return Exhaustive(workshop, self._sources, self._target, could_finish)
        # An unknown machine may need a colour that does not show in the end.
        every_color = self._workshop(any_single_color=True)
        return Exhaustive(every_color, self._sources, self._target, could_finish=bool)

    def _hints(self, code: str) -> Iterator[guesses.Inputs]:
        if self._toolset.has_stock:
            yield from stock.uneven_splits(code, self._patterns, parts_of(self._sources[0])[0])
        if not self._toolset.only_stock:
            yield from guesses.halves(code)

    def _offer(self, recipe: Recipe | None) -> None:
        if recipe is not None and (self._best is None or len(recipe) < len(self._best)):
            self._best = recipe
            self._clock.note_answer(len(recipe))
