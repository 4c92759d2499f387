"""Tries every recipe, shortest first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, filterfalse, product

from shapex_solver.engine.bench import Inputs, Step
from shapex_solver.engine.budget import ExhaustedError
from shapex_solver.engine.recipe import Recipe
from shapex_solver.engine.runner import Runner

MAX_STATES = 150_000
# The shapes at hand, and the steps that made them.
_State = tuple[tuple[str, ...], tuple[Step, ...]]
# A step, and those of its outputs that the last step could take.
_Lead = tuple[Step, list[str]]


class ExhaustiveSearch:
    """A breadth-first search over sets of made shapes.

    `could_finish` must accept every shape that can be an input of the last step.
    """

    def __init__(
        self,
        runner: Runner,
        sources: Sequence[str],
        goals: Sequence[str],
        could_finish: Callable[[str], object],
    ) -> None:
        self._runner = runner
        self._sources = tuple(sources)
        self._goals = goals
        self._could_finish = could_finish
        self._arities = sorted({1, *runner.actions})
        self._known_leads: dict[Inputs, tuple[_Lead, ...]] = {}
        self._dead_ends: set[Inputs] = set()
        self.lower_bound = 1
        """No recipe is shorter than this."""
        self.work_ahead = 0
        """A guess at what it takes to try all the recipes of that length."""

    def attempts(self) -> Iterator[Recipe | None]:
        """Yield None between pieces of work, and at last a shortest recipe if there is one."""
        for inputs in self._inputs(self._sources):
            if step := self._last_step(inputs):
                yield frozenset([step])
                return
        states: list[_State] = [(self._sources, ())]
        self.lower_bound = 2
        budget, states_before = self._runner.budget, 1
        while states:
            work = 0
            for state in states:
                start = budget.spent
                if recipe := self._finish_in_two(state):
                    yield recipe
                    return
                work += budget.spent - start
                if state is not states[-1]:
                    yield None
            self.lower_bound += 1
            # The work grows from one length to the next at least as the states did.
            self.work_ahead, states_before = work * len(states) // states_before, len(states)
            yield None
            states = self._successors(states)

    def _successors(self, states: list[_State]) -> list[_State]:
        successors: dict[frozenset[str], _State] = {}
        for shapes, steps in states:
            following = [*chain.from_iterable(map(self._runner.steps, self._inputs(shapes)))]
            self._runner.budget.spend(2 * len(following))
            for step in following:
                if fresh := [code for code in step.outputs if code and code not in shapes]:
                    more = (*shapes, *fresh)
                    successors.setdefault(frozenset(more), (more, (*steps, step)))
            if len(successors) > MAX_STATES:
                raise ExhaustedError("it ran out of memory")
        return list(successors.values())

    def _finish_in_two(self, state: _State) -> Recipe | None:
        shapes, steps = state
        self._runner.budget.spend(3 * len(shapes))
        for step, outputs in chain.from_iterable(map(self._leads, self._next_inputs(state))):
            if fresh := {code for code in outputs if code not in shapes}:
                self._runner.budget.charge(len(shapes))
                useful = [*filter(self._could_finish, shapes), *outputs]
                # The last step uses what the one before it made.
                for inputs in filterfalse(fresh.isdisjoint, self._inputs(useful)):
                    if last := self._last_step(inputs):
                        return frozenset([*steps, step, last])
        return None

    def _next_inputs(self, state: _State) -> Iterator[Inputs]:
        """A shortest recipe wastes no step, so this one must use what the last one cannot."""
        shapes, steps = state
        used = {code for step in steps for code in step.inputs}
        inputs = self._inputs(shapes)
        for step in steps:
            made = set(filter(None, step.outputs))
            if made.isdisjoint(used) and not any(map(self._could_finish, made)):
                inputs = filterfalse(made.isdisjoint, inputs)
        return inputs

    def _leads(self, inputs: Inputs) -> tuple[_Lead, ...]:
        if (leads := self._known_leads.get(inputs)) is None:
            leads, runner = (), self._runner
            for action in runner.actions.get(len(inputs), ()):
                step = runner.step(action, inputs)
                if outputs := [code for code in step.outputs if code and self._could_finish(code)]:
                    leads += ((step, outputs),)
            self._known_leads[inputs] = leads
        return leads

    def _last_step(self, inputs: Inputs) -> Step | None:
        if inputs not in self._dead_ends:
            for goal in self._goals:
                if step := self._runner.step_to(goal, inputs):
                    return step
            self._dead_ends.add(inputs)
        return None

    def _inputs(self, shapes: Sequence[str]) -> Iterator[Inputs]:
        return chain(*[product(shapes, repeat=arity) for arity in self._arities])
