"""Runs the exhaustive search for a task, a piece at a time and only while that can pay."""

from shapex_solver.general.exhaustive import Exhaustive
from shapex_solver.task import Task

# A length is left alone if trying all its recipes would take this many times the allowance.
_OVERREACH = 3


class Prover:
    def __init__(self, task: Task, exhaustive: Exhaustive, knows_all: bool) -> None:
        self._task = task
        self._exhaustive = exhaustive
        self._knows_all = knows_all
        self._attempts = exhaustive.attempts()
        self._cheapest = min(map(task.cost.price, task.toolset.machines), default=1)

    @property
    def is_done(self) -> bool:
        """Whether no recipe that is still untried could beat the task's best."""
        return self._task.price <= self._cheapest * self._exhaustive.lower_bound

    def run(self, until: float) -> None:
        """Do at least one piece of work, and go on until the attempt has spent this much."""
        task = self._task
        for recipe in () if self._is_hopeless else self._attempts:
            task.offer_recipe(recipe)
            if self._knows_all and not task.workshop.shortcuts:
                task.lower_bound = self._exhaustive.lower_bound
            if self.is_done or self._is_hopeless or task.budget.spent > until:
                return

    @property
    def _is_hopeless(self) -> bool:
        # Nothing else may find a use for an unknown machine, or a first recipe.
        may_stop = self._knows_all and self._task.best is not None
        return may_stop and self._exhaustive.work_ahead > _OVERREACH * self._task.budget.limit
