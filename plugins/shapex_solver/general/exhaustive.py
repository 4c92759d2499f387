"""Tries every recipe, shortest first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from shapex_solver.budget import ExhaustedError
from shapex_solver.recipe import Recipe
from shapex_solver.workshop import Step, Workshop

MAX_STATES = 150_000
# The shapes at hand, and the steps that made them.
_State = tuple[tuple[str, ...], tuple[Step, ...]]


class Exhaustive:
    """A breadth-first search over sets of made shapes.

    `could_finish` must accept every shape that can be an input of the last step.
    """

    def __init__(
        self,
        workshop: Workshop,
        sources: Sequence[str],
        goals: Sequence[str],
        could_finish: Callable[[str], object],
    ) -> None:
        self._workshop = workshop
        self._sources = tuple(sources)
        self._goals = goals
        self._could_finish = could_finish
        self.lower_bound = 1
        """No recipe is shorter than this."""

    def attempts(self) -> Iterator[Recipe | None]:
        """Yield None between pieces of work, and at last a shortest recipe if there is one."""
        for inputs in self._inputs(self._sources):
            if step := self._last_step(inputs):
                yield frozenset([step])
                return
        states: list[_State] = [(self._sources, ())]
        self.lower_bound = 2
        while states:
            for state in states:
                recipe = self._finish_in_two(state)
                yield recipe
                if recipe:
                    return
            self.lower_bound += 1
            yield None
            states = self._successors(states)

    def _successors(self, states: list[_State]) -> list[_State]:
        successors: dict[frozenset[str], _State] = {}
        for shapes, steps in states:
            self._workshop.budget.spend(4 * len(shapes) ** 2)
            for step in self._steps(shapes):
                if fresh := [code for code in step.outputs if code and code not in shapes]:
                    more = (*shapes, *fresh)
                    successors.setdefault(frozenset(more), (more, (*steps, step)))
            if len(successors) > MAX_STATES:
                raise ExhaustedError("it ran out of memory")
        return list(successors.values())

    def _finish_in_two(self, state: _State) -> Recipe | None:
        shapes, steps = state
        self._workshop.budget.spend(2 * len(shapes) ** 2)
        useful = list(filter(self._could_finish, shapes))
        for step in self._steps(shapes):
            fresh = [c for c in step.outputs if c and c not in shapes and self._could_finish(c)]
            # In a shortest recipe, the last step uses what the one before it made.
            for inputs in self._inputs([*useful, *fresh]) if fresh else ():
                if not set(fresh).isdisjoint(inputs) and (last := self._last_step(inputs)):
                    return frozenset([*steps, step, last])
        return None

    def _last_step(self, inputs: tuple[str, ...]) -> Step | None:
        return next(
            filter(None, (self._workshop.step_to(goal, inputs) for goal in self._goals)), None
        )

    def _steps(self, shapes: Sequence[str]) -> Iterator[Step]:
        for inputs in self._inputs(shapes):
            yield from self._workshop.steps(inputs)

    def _inputs(self, shapes: Sequence[str]) -> Iterator[tuple[str, ...]]:
        for arity in sorted({1, *self._workshop.actions}):
            yield from product(shapes, repeat=arity)
