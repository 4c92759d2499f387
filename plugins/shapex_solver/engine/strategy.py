"""A strategy decides which searches an attempt runs. A built-in game's adds what it knows to this.

There are three general searches. The *backward* search finds a good recipe, `shorten` takes steps
out of it, and the *exhaustive* search proves a lower bound on the length, or finds what no guess
suggests. They take turns until the best recipe meets the bound, or the budget ends.

For `CrCr----`, the exhaustive search first shows that one step is not enough. The backward search
then finds a cut and a painter. Two steps meet the bound, so the recipe is the shortest.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import inf

from shapex_solver.cost import Cost
from shapex_solver.engine import guesses
from shapex_solver.engine.actions import Action
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.backward import BackwardSearch
from shapex_solver.engine.budget import ExhaustedError, OutOfEffortError
from shapex_solver.engine.closure import closure_without_goal
from shapex_solver.engine.codes import kinds_of
from shapex_solver.engine.exhaustive import ExhaustiveSearch, Prover
from shapex_solver.engine.pieces import sow_seeds
from shapex_solver.engine.recipe import Recipe
from shapex_solver.engine.runner import MAX_STEPS, Inputs
from shapex_solver.engine.shorten import shorten

# Trying everything gets nowhere near a longer recipe than this, so it is given no work.
_EXHAUSTIVE_REACH = 9
# Otherwise it has this many times the work of the backward search. More proves more recipes
# shortest, and less improves more.
_EXHAUSTIVE_SHARE = 2


class Strategy:
    """The methods after `run` are for subclasses to override."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.sources = list(attempt.ground)
        """What the searches start from. A subclass may leave out those that it knows useless."""

    def run(self) -> None:
        """Offer the attempt ever better recipes, until `ExhaustedError` or the end of all ideas."""
        if not self.attempt.knows_all:
            sow_seeds(self.attempt)
            self.sources = list(self.attempt.ground)
        self.construct()
        self.attempt.budget.spend(0)  # At an effort of 0, a first recipe ends the search here.
        if not self.attempt.best:
            self.attempt.proof = closure_without_goal(self.attempt)
        if not self.attempt.proof:
            self.improve()

    def construct(self) -> None:
        """Offer a first recipe, where there is a way to one without searching."""

    def improve(self) -> None:
        """Let the general searches take turns."""
        attempt, budget, could_finish = self.attempt, self.attempt.budget, self.last_input_filter()
        exhaustive = ExhaustiveSearch(attempt.runner, self.sources, attempt.goals, could_finish)
        prover = Prover(attempt, exhaustive)
        prover.run(until=0)
        rounds = BackwardSearch(
            attempt, self.sources, self.hints, self.simpler, self.ready
        ).rounds()
        while not prover.is_done:
            start = budget.spent
            if (recipe := next(rounds, None)) is None:
                prover.run(until=inf)
                return
            attempt.offer_recipe(recipe)
            shorten(attempt, recipe, self.likely_inputs)
            if len(recipe) <= _EXHAUSTIVE_REACH and attempt.cost == Cost():
                prover.run(until=budget.spent + _EXHAUSTIVE_SHARE * (budget.spent - start))

    def hints(self, code: str) -> Iterable[Inputs]:
        """Guesses at a shape's inputs that may be as hard as it is, the best first."""
        return guesses.halves(code)

    def simpler(self, code: str) -> Iterable[Inputs]:
        """Guesses at inputs that are simpler than the shape, beside `guesses.simpler`."""
        return ()

    def ready(self, code: str) -> Iterable[Recipe]:
        """Recipes for a shape that another search has found, to compete with the guesses."""
        return ()

    def last_input_filter(self) -> Callable[[str], object]:
        """Accept at least the shapes from which one step could reach a goal."""
        return bool

    def likely_inputs(
        self, action: Action, shapes: Sequence[str], goals: Sequence[str]
    ) -> Iterable[Inputs]:
        """Inputs from among the shapes: at least those from which the action makes a goal."""
        return product(shapes, repeat=len(action.places))


def excuse(attempt: Attempt, stop: ExhaustedError | None) -> str:
    """Why an attempt found nothing. `stop` is what ended it, unless it ran out of ideas."""
    unseen = kinds_of(attempt.target) - kinds_of(*attempt.runner.shapes, *attempt.ground)
    for kind in attempt.rules.kinds:
        if kind.letter in unseen:
            return f"no source has a {kind.name} ({kind.letter}), and no machine gave one"
    if isinstance(stop, OutOfEffortError) and attempt.runner.step_count > MAX_STEPS // 2:
        return "it nearly ran out of memory"  # So more effort would not help.
    return str(stop or "it tried all that it knows")
