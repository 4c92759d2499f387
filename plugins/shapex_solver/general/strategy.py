"""The strategy for any machines. Those for the games add what they know to it."""

from collections.abc import Callable, Iterable
from math import inf

from shapex_solver.bench import Inputs
from shapex_solver.budget import ExhaustedError, OutOfEffortError
from shapex_solver.codes import parts_of
from shapex_solver.cost import Cost
from shapex_solver.general import guesses
from shapex_solver.general.exhaustive import Exhaustive
from shapex_solver.general.planner import Planner
from shapex_solver.general.polish import polish
from shapex_solver.general.prover import Prover
from shapex_solver.seeds import sow
from shapex_solver.task import Task

# Trying everything gets nowhere near a longer recipe than this, so the planner has the effort.
_EXHAUSTIVE_REACH = 9


class Strategy:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.sources = list(task.ground)
        self.machines = task.toolset.machines.keys()
        self.knows_all = self.machines == task.toolset.known
        """Only then can anything be proved: an unknown machine might do anything."""

    def obstacle(self) -> str | None:
        """Why there is no recipe, where that is certain."""
        return None

    def run(self) -> None:
        """Offer the task ever better recipes, until `ExhaustedError` or the end of all ideas."""
        if not self.knows_all:
            sow(self.task)
            self.sources = list(self.task.ground)
        self.construct()
        self.task.budget.spend(0)
        self.improve()

    def excuse(self, stop: ExhaustedError | None) -> str:
        """Why the run found nothing, if so."""
        task = self.task
        if task.best:
            return ""
        seen = {part[0] for code in task.workshop.shapes_seen() for part in parts_of(code)}
        seen |= {part[0] for code in task.ground for part in parts_of(code)}
        for kind in task.rules.kinds:
            if kind.letter not in seen and kind.letter in (p[0] for p in parts_of(task.target)):
                return f"no source has a {kind.name} ({kind.letter}), and no machine gave one"
        if isinstance(stop, OutOfEffortError) and task.workshop.is_nearly_full:
            return "it nearly ran out of memory"
        return str(stop or "it tried all that it knows")

    def construct(self) -> None:
        """Offer a first recipe, where there is a way to one without searching."""

    def improve(self) -> None:
        """Give the planner and the exhaustive search about the same effort each."""
        task, budget = self.task, self.task.budget
        exhaustive = Exhaustive(task.workshop, self.sources, task.goals, self.last_input_filter())
        prover = Prover(task, exhaustive, self.knows_all)
        prover.run(until=0)
        rounds = Planner(task, self.sources, self.hints, self.undoings).rounds()
        while not prover.is_done:
            start = budget.spent
            if (recipe := next(rounds, None)) is None:
                prover.run(until=inf)
                return
            task.offer_recipe(recipe)
            polish(task, recipe)
            if len(recipe) <= _EXHAUSTIVE_REACH and task.cost == Cost():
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
