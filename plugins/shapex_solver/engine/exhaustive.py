"""Tries every recipe, shortest first. What it has ruled out is a lower bound on the length.

A *state* is the shapes that are at hand after some steps. The search is breadth first over states,
but leaves the last two steps of a recipe out of them, since most states would be on those levels.
It finishes a state with a *lead*, which is a step that gives a possible input of the last step, and
then with the last step itself. `could_finish` tells which shapes are such inputs.

For `--Cr----` from `Cu------`, no single step gives the goal, so the lower bound is 2. In the first
state, `paint r` is a lead, because a turn of `Cr------` is the goal, and `rotate 1` finishes. Had
no lead finished, the bound would be 3, and the next states would be those after one step.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, filterfalse, product

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.budget import ExhaustedError
from shapex_solver.engine.recipe import Recipe
from shapex_solver.engine.runner import Inputs, Runner, Step

MAX_STATES = 150_000
# A length is left alone if trying all its recipes would take this many times the attempt's limit.
# The guess at that work is rough, so less would lose proofs, and more would waste time.
_OVERREACH = 3
_WORK_OF_A_SUCCESSOR = 2
_WORK_OF_A_SHAPE_AT_HAND = 3
_State = tuple[tuple[str, ...], tuple[Step, ...]]
"""The shapes at hand, and the steps that made them."""
_Lead = tuple[Step, list[str]]
"""A step, and those of its outputs that the last step could take."""


class ExhaustiveSearch:
    """`could_finish` must accept every shape that can be an input of the last step."""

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
        """Inputs from which no step reaches a goal."""
        self.lower_bound = 1
        """No recipe is shorter than this."""
        self.work_ahead = 0
        """A guess at what it takes to try all the recipes of that length."""

    def slices(self) -> Iterator[Recipe | None]:
        """Yield None between slices of work, and at last a shortest recipe if there is one."""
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
                if state is not states[-1]:  # After the last, raise the bound before pausing.
                    yield None
            self.lower_bound += 1
            # The work grows from one length to the next at least as the states did.
            self.work_ahead, states_before = work * len(states) // states_before, len(states)
            yield None
            states = self._successors(states)

    def _successors(self, states: list[_State]) -> list[_State]:
        """The states after one more step. Two with the same shapes count as one."""
        successors: dict[frozenset[str], _State] = {}
        for shapes, steps in states:
            following = [*chain.from_iterable(map(self._runner.steps, self._inputs(shapes)))]
            self._runner.budget.spend(_WORK_OF_A_SUCCESSOR * len(following))
            for step in following:
                if fresh := [code for code in step.outputs if code and code not in shapes]:
                    more = (*shapes, *fresh)
                    successors.setdefault(frozenset(more), (more, (*steps, step)))
            if len(successors) > MAX_STATES:
                raise ExhaustedError("it ran out of memory")
        return list(successors.values())

    def _finish_in_two(self, state: _State) -> Recipe | None:
        """The state's steps, a lead and a last step, if there are such."""
        shapes, steps = state
        self._runner.budget.spend(_WORK_OF_A_SHAPE_AT_HAND * len(shapes))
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
        """The inputs that a lead may have.

        A shortest recipe wastes no step. So if nothing has used a step's outputs yet, and the last
        step cannot take them, the lead must.
        """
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
        """Every way to feed a machine from these shapes."""
        return chain(*[product(shapes, repeat=arity) for arity in self._arities])


class Prover:
    """Runs the exhaustive search for an attempt, a slice at a time and only while that can pay."""

    def __init__(self, attempt: Attempt, search: ExhaustiveSearch) -> None:
        self._attempt = attempt
        self._search = search
        self._slices = search.slices()
        self._cheapest_step = min(map(attempt.cost.price, attempt.toolset.machines), default=1)

    @property
    def is_done(self) -> bool:
        """Whether no recipe that is still untried could beat the attempt's best."""
        return self._attempt.price <= self._cheapest_step * self._search.lower_bound

    def run(self, until: float) -> None:
        """Do at least one slice of work, and go on until the attempt has spent this much."""
        attempt = self._attempt
        for recipe in () if self._is_hopeless else self._slices:
            attempt.offer_recipe(recipe)
            # The bound is a proof only if every setting of every machine was tried.
            if attempt.knows_all and not attempt.runner.deduced:
                attempt.lower_bound = self._search.lower_bound
            if self.is_done or self._is_hopeless or attempt.budget.spent > until:
                return

    @property
    def _is_hopeless(self) -> bool:
        # Nothing else may find a use for an unknown machine, or a first recipe.
        may_stop = self._attempt.knows_all and self._attempt.best is not None
        return may_stop and self._search.work_ahead > _OVERREACH * self._attempt.budget.limit
