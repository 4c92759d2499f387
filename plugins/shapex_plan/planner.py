"""The planner's front door."""

from bisect import insort
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter
from time import monotonic

import attrs

from shapex_core import InputError, Program, Registry, Shape
from shapex_plan.answer import Plan
from shapex_plan.demand import Target, goals_of, usual_belts
from shapex_plan.factory import Factory
from shapex_plan.flows.search import cheapest_factory
from shapex_plan.rates import Rates
from shapex_plan.tracing import traced
from shapex_solver import Cost, Options

Progress = Callable[[float, int | None], object]


def plan(
    target: Target | Program,
    registry: Registry,
    *,
    belts: float = 1,
    per_minute: float | None = None,
    speeds: Mapping[str, float] | None = None,
    variants: Collection[str] = (),
    sources: Iterable[Shape | str] | None = None,
    also: Iterable[Shape | str] = (),
    use: Collection[str] = (),
    without: Collection[str] = (),
    any_rotation: bool = False,
    effort: float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Plan:
    """Find a factory with few buildings for a shape or a list of shapes, or price a program.

    A code may end in its belts, as in `"CuCuCuCu@2"`. Any other goal gets `belts` belts, or
    `per_minute` items. `speeds` has a factor for each upgrade, as in `{"belt": 7, "painting": 4}`,
    and `variants` names better buildings, such as `"double_painter"`.

    The other options are those of `solve`, whose recipe never needs fewer buildings than this one.
    `progress` is called a few times a second with the seconds spent and the best total so far.
    """
    options = Options(
        sources=sources,
        also=also,
        use=use,
        without=without,
        any_rotation=any_rotation,
        effort=effort,
        timeout=timeout,
    )
    if isinstance(target, Program):
        registry = registry.with_rules(target.rules or registry.rules.name)
    planner = Planner(registry, options, belts, per_minute, speeds, variants, progress)
    return planner.price(target) if isinstance(target, Program) else planner.find(target)


class Planner:
    """Making one checks the rates, and raises `InputError` for one that is wrong."""

    def __init__(
        self,
        registry: Registry,
        options: Options,
        belts: float,
        per_minute: float | None,
        speeds: Mapping[str, float] | None,
        variants: Collection[str],
        progress: Progress | None,
    ) -> None:
        self._registry = registry
        self._options = options
        self._rates = Rates.of(registry, options, {} if speeds is None else speeds, variants)
        self._belts = usual_belts(belts, per_minute, self._rates)
        self._progress = progress

    def price(self, program: Program) -> Plan:
        """The registry must have the program's rule set."""
        if self._options != Options():
            raise InputError("a given program is priced as it is (drop the options for searching)")
        flow = traced(program, self._registry, self._rates.game.mixer)
        return _solved(Factory(flow, self._rates, self._belts), program)

    def find(self, target: Target) -> Plan:
        """The solver finds recipes for each goal, and one flow is put together from them all."""
        options, toolset = self._options, self._options.toolset(self._registry)
        registry, given = toolset.registry, self._rates
        goals = goals_of(target, self._belts, registry, options.any_rotation)
        # The toolset lacks the plugins that are merely installed, and so must the figures.
        rates = Rates.of(registry, options, given.speeds, given.variants.values())
        cost = Cost(
            {name: float(rates.for_a_belt(name)) for name in toolset.machines}, uses_up=True
        )
        share = attrs.evolve(options, timeout=options.timeout and options.timeout / len(goals))
        recipes: list[list[Factory]] = []
        programs: dict[Factory, Program] = {}
        start = monotonic()

        def report(seconds: float, length: int | None) -> None:
            if self._progress:
                has_all = len(recipes) == len(goals) and recipes[-1]
                best = sum(each[0].total for each in recipes) if has_all else None
                self._progress(monotonic() - start, best)

        for goal, belts in goals.items():
            found: list[Factory] = []
            recipes.append(found)
            for solution in share.candidates(goal, self._registry, cost=cost, progress=report):
                if program := solution.program:
                    factory = Factory(traced(program, registry, rates.game.mixer), rates, belts)
                    programs[factory] = program
                    insort(found, factory, key=attrgetter("burden"))
            if not found:  # Then the one candidate says why.
                status, reason = solution.status, solution.reason
                return Plan(solution.target, status, reason, rates, instead=solution.instead)
        return _solved(cheapest_factory(recipes, toolset, options), programs[recipes[0][0]])


def _solved(factory: Factory, program: Program) -> Plan:
    target = next(iter(factory.flow.goals)).value
    return Plan(target, "solved", None, factory.rates, factory, program)
