"""Makes an attempt for each choice of machines, and answers with the best."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import attrs

from shapex_core import Program, RunError, Shape
from shapex_solver.cost import Cost
from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.bench import Bench
from shapex_solver.engine.budget import Budget, ExhaustedError
from shapex_solver.engine.listing import instructions
from shapex_solver.engine.recipe import steps_of
from shapex_solver.engine.runner import Runner
from shapex_solver.engine.strategy import Strategy
from shapex_solver.games.recognition import ONLY_IF_NAMED
from shapex_solver.games.shapez1.strategy import Shapez1Strategy
from shapex_solver.games.shapez2.strategy import Shapez2Strategy
from shapex_solver.solution import JUDGE_RULES, Solution, replay
from shapex_solver.toolset import Toolset

# An attempt's share of the effort, by the number of further machines that it has.
_SHARES = 1, 0.5, 0.35, 0.25
# The same, if they are all a game's own. Then the gains come early.
_SHARES_IF_KNOWN = 0.42, 0.14, 0.11, 0.08
_REPETITIONS = 200


class _Outcome(NamedTuple):
    attempt: Attempt
    reason: str
    is_impossible: bool = False


class Search:
    def __init__(
        self, target: Shape, any_rotation: bool, toolset: Toolset, cost: Cost, budget: Budget
    ) -> None:
        self._target = target
        self._toolset = toolset
        turns = range(target.width if any_rotation else 1)
        self._goals = list(dict.fromkeys(map(target.rotate, turns)))
        self._cost = cost
        self._budget = budget
        self._bench = Bench(toolset.registry.rules)

    def run(self) -> Solution:
        toolset = self._toolset
        choices = list(_choices(toolset))
        outcomes: list[_Outcome] = []
        for at, (tools, share) in enumerate(choices):
            of_time_left = share / sum(share for _, share in choices[at:])
            lesser = [
                outcome.attempt.runner
                for outcome, (earlier, _) in zip(outcomes, choices, strict=False)
                if earlier.machines.keys() <= tools.machines.keys()
            ]
            outcomes.append(self._steady_attempt(tools, lesser, share, of_time_left))
            if outcomes[-1].attempt.best and self._budget.is_hasty:
                break
        best = min((outcome.attempt for outcome in outcomes), key=lambda attempt: attempt.price)
        attempt, reason, is_impossible = outcomes[-1]
        target, registry = self._target, toolset.registry
        if best.best is None:
            if is_impossible:
                reason = f"{target} cannot be made: {reason}"
                return Solution(target, "impossible", None, False, reason, registry)
            reason = f"the search for {target} gave up: {reason}; a recipe may still exist"
            return Solution(target, "gave_up", None, False, reason, registry)
        rules = None if registry.rules.name == JUDGE_RULES else registry.rules.name
        program = Program(instructions(best.best, list(map(str, toolset.sources))), rules)
        goal = Shape.parse(best.best.code)
        if (made := replay(program, registry)) != goal:
            raise RunError(
                f"the recipe for {goal} made {made}: a machine does not repeat its results"
            )
        # What an attempt proved holds only for the machines that it had.
        is_shortest = best.length <= (attempt.lower_bound if len(outcomes) == len(choices) else 1)
        return Solution(goal, "solved", program, is_shortest, None, registry)

    def _steady_attempt(
        self, toolset: Toolset, lesser: Sequence[Runner], share: float, of_time_left: float
    ) -> _Outcome:
        """Start again without each machine that turns out to vary by itself."""
        self._budget.begin(share, of_time_left)
        outcome = self._attempt(toolset, lesser)
        if not (varying := _varying_machines(outcome.attempt)):
            return outcome
        attempt, reason, _ = self._steady_attempt(
            _less(toolset, varying), lesser, share, of_time_left
        )
        attempt.lower_bound = 1
        note = f"{' and '.join(varying)} gave different results for one input, and without that"
        return _Outcome(attempt, f"{note}, {reason}")

    def _attempt(self, toolset: Toolset, lesser: Sequence[Runner]) -> _Outcome:
        attempt = Attempt(self._goals, toolset, self._cost, self._bench, self._budget)
        for runner in lesser:
            attempt.runner.learn_from(runner)
        attempt.offer_recipe(frozenset())
        if attempt.best:
            return _Outcome(attempt, "")
        strategy = _strategy(attempt)
        if obstacle := strategy.obstacle():
            return _Outcome(attempt, obstacle, is_impossible=True)
        try:
            strategy.run()
        except ExhaustedError as error:
            return _Outcome(attempt, strategy.excuse(error))
        return _Outcome(attempt, strategy.excuse(None))


def _strategy(attempt: Attempt) -> Strategy:
    games = Shapez1Strategy, Shapez2Strategy
    return next((game for game in games if game.suits(attempt)), Strategy)(attempt)


def _choices(toolset: Toolset) -> Iterator[tuple[Toolset, float]]:
    """The game's usual machines alone, then with each selection of the further ones.

    More machines can lead a search astray. But an attempt depends only on those with a part of its
    machines, so the best of them all is as good as the answer for any of the selections.
    """
    usual = toolset.known - ONLY_IF_NAMED
    further = [name for name in toolset.machines if name not in usual]
    if not usual:
        yield toolset, 1
    elif len(further) >= len(_SHARES):
        yield from ((_less(toolset, further), _SHARES_IF_KNOWN[0]), (toolset, 1))
    else:
        for count in range(len(further) + 1):
            for chosen in combinations(further, count):
                shares = _SHARES_IF_KNOWN if toolset.known.issuperset(chosen) else _SHARES
                yield _less(toolset, set(further) - set(chosen)), shares[count]


def _less(toolset: Toolset, names: Collection[str]) -> Toolset:
    machines = {name: each for name, each in toolset.machines.items() if name not in names}
    return attrs.evolve(toolset, machines=machines, known=toolset.known.intersection(machines))


def _varying_machines(attempt: Attempt) -> list[str]:
    """Those in the best recipe that count their calls or roll dice, without having declared it."""
    steps = [node.step for node in steps_of(attempt.best)] if attempt.best else []
    doubtful = [step for step in steps if step.machine not in attempt.toolset.known]
    repeats = attempt.runner.repeats
    return sorted(
        {step.machine for step in doubtful if not all(repeats(step) for _ in range(_REPETITIONS))}
    )
