"""Runs the exhaustive search for a attempt, a piece at a time and only while that can pay."""

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.exhaustive import ExhaustiveSearch

# A length is left alone if trying all its recipes would take this many times the allowance.
_OVERREACH = 3


class Prover:
    def __init__(self, attempt: Attempt, exhaustive: ExhaustiveSearch, knows_all: bool) -> None:
        self._attempt = attempt
        self._exhaustive = exhaustive
        self._knows_all = knows_all
        self._attempts = exhaustive.attempts()
        self._cheapest = min(map(attempt.cost.price, attempt.toolset.machines), default=1)

    @property
    def is_done(self) -> bool:
        """Whether no recipe that is still untried could beat the attempt's best."""
        return self._attempt.price <= self._cheapest * self._exhaustive.lower_bound

    def run(self, until: float) -> None:
        """Do at least one piece of work, and go on until the attempt has spent this much."""
        attempt = self._attempt
        for recipe in () if self._is_hopeless else self._attempts:
            attempt.offer_recipe(recipe)
            if self._knows_all and not attempt.runner.shortcuts:
                attempt.lower_bound = self._exhaustive.lower_bound
            if self.is_done or self._is_hopeless or attempt.budget.spent > until:
                return

    @property
    def _is_hopeless(self) -> bool:
        # Nothing else may find a use for an unknown machine, or a first recipe.
        may_stop = self._knows_all and self._attempt.best is not None
        return may_stop and self._exhaustive.work_ahead > _OVERREACH * self._attempt.budget.limit
