"""The strategy for any machines. Those for the games add what they know to it."""

from collections.abc import Callable, Iterable
from math import inf

from shapex_solver.cost import Cost
from shapex_solver.engine import guesses
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.backward import BackwardSearch
from shapex_solver.engine.bench import Inputs
from shapex_solver.engine.budget import ExhaustedError, OutOfEffortError
from shapex_solver.engine.codes import parts_of
from shapex_solver.engine.exhaustive import ExhaustiveSearch
from shapex_solver.engine.prover import Prover
from shapex_solver.engine.seeds import sow
from shapex_solver.engine.shorten import shorten

# Trying everything gets nowhere near a longer recipe than this, so the planner has the effort.
_EXHAUSTIVE_REACH = 9


class Strategy:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.sources = list(attempt.ground)
        self.machines = attempt.toolset.machines.keys()
        self.knows_all = self.machines == attempt.toolset.known
        """Only then can anything be proved: an unknown machine might do anything."""

    def obstacle(self) -> str | None:
        """Why there is no recipe, where that is certain."""
        return None

    def run(self) -> None:
        """Offer the attempt ever better recipes, until `ExhaustedError` or the end of all ideas."""
        if not self.knows_all:
            sow(self.attempt)
            self.sources = list(self.attempt.ground)
        self.construct()
        self.attempt.budget.spend(0)
        self.improve()

    def excuse(self, stop: ExhaustedError | None) -> str:
        """Why the run found nothing, if so."""
        attempt = self.attempt
        if attempt.best:
            return ""
        seen = {part[0] for code in attempt.runner.shapes_seen() for part in parts_of(code)}
        seen |= {part[0] for code in attempt.ground for part in parts_of(code)}
        for kind in attempt.rules.kinds:
            if kind.letter not in seen and kind.letter in (p[0] for p in parts_of(attempt.target)):
                return f"no source has a {kind.name} ({kind.letter}), and no machine gave one"
        if isinstance(stop, OutOfEffortError) and attempt.runner.is_nearly_full:
            return "it nearly ran out of memory"
        return str(stop or "it tried all that it knows")

    def construct(self) -> None:
        """Offer a first recipe, where there is a way to one without searching."""

    def improve(self) -> None:
        """Give the planner and the exhaustive search about the same effort each."""
        attempt, budget = self.attempt, self.attempt.budget
        exhaustive = ExhaustiveSearch(
            attempt.runner, self.sources, attempt.goals, self.last_input_filter()
        )
        prover = Prover(attempt, exhaustive, self.knows_all)
        prover.run(until=0)
        rounds = BackwardSearch(attempt, self.sources, self.hints, self.undoings).rounds()
        while not prover.is_done:
            start = budget.spent
            if (recipe := next(rounds, None)) is None:
                prover.run(until=inf)
                return
            attempt.offer_recipe(recipe)
            shorten(attempt, recipe)
            if len(recipe) <= _EXHAUSTIVE_REACH and attempt.cost == Cost():
                prover.run(until=budget.spent + 2 * (budget.spent - start))

    def hints(self, code: str) -> Iterable[Inputs]:
        """Guesses at a shape's inputs that may be as hard as it is, the best first."""
        return guesses.halves(code)

    def undoings(self, code: str) -> Iterable[Inputs]:
        """Guesses at inputs that are simpler than the shape, beside the planner's own."""
        return ()

    def last_input_filter(self) -> Callable[[str], object]:
        """Accept at least the shapes from which one step could reach a goal."""
        return bool
