"""The planner's front door."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from shapex_core import InputError, Program, Registry, Shape
from shapex_plan.allowance import Allowance, Progress
from shapex_plan.answer import Plan
from shapex_plan.factory import Factory
from shapex_plan.rates import Rates, exact
from shapex_plan.search import Search
from shapex_solver import Cost, Options

_BELT_RANGE = 0.001, 1_000_000


def plan(
    target: Shape | str | Program,
    registry: Registry,
    *,
    belts: float = 1,
    sources: Iterable[Shape | str] | None = None,
    also: Iterable[Shape | str] = (),
    use: Collection[str] = (),
    without: Collection[str] = (),
    any_rotation: bool = False,
    effort: float | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Plan:
    """Find a factory with few buildings that fills `belts` belts with a shape, or price a program.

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
    return Planner(registry, belts, options, progress).plan(target)


class Planner:
    def __init__(
        self, registry: Registry, belts: float, options: Options, progress: Progress | None = None
    ) -> None:
        self._registry = registry
        self._belts = _checked(belts)
        self._options = options
        self._allowance = Allowance(options, progress)

    def plan(self, target: Shape | str | Program) -> Plan:
        return self._price(target) if isinstance(target, Program) else self._find(target)

    def _price(self, program: Program) -> Plan:
        if self._options != Options():
            raise InputError("a given program is priced as it is (drop the options for searching)")
        registry = self._registry.with_rules(program.rules or self._registry.rules.name)
        factory = Factory.of(program, registry, Rates.of(registry), self._belts)
        return Plan(factory.goal, "solved", None, factory)

    def _find(self, target: Shape | str) -> Plan:
        allowance = self._allowance
        shortest = allowance.for_solver().solve(target, self._registry, progress=allowance.report)
        best = None
        if shortest.status != "impossible":
            for factory in self._factories(shortest.target, shortest.program):
                if best is None or factory.burden < best.burden:
                    best, allowance.best = factory, factory.total
        if best is None:
            return Plan(shortest.target, shortest.status, shortest.reason, None)
        return Plan(best.goal, "solved", None, best)

    def _factories(self, goal: Shape, shortest: Program | None) -> Iterator[Factory]:
        """The solver's recipes, then those that the search for shapez 1 builds on them."""
        allowance, toolset = self._allowance, self._options.toolset(self._registry)
        rates = Rates.of(toolset.registry, self._options.without)
        suits = Search.suits(toolset)
        programs = [shortest]
        if not (suits and shortest and toolset.known.issuperset(toolset.machines)):
            prices = {name: float(rates.for_a_belt(name)) for name in toolset.machines}
            cheapest = allowance.for_solver().solve(
                goal, self._registry, cost=Cost(prices, uses_up=True), progress=allowance.report
            )
            programs.append(cheapest.program)
        found = [
            Factory.of(each, toolset.registry, rates, self._belts) for each in programs if each
        ]
        yield from found
        if suits:
            search = Search(toolset, rates, [factory.flow for factory in found])
            goals = [goal.rotate(n) for n in range(goal.width if self._options.any_rotation else 1)]
            for program in search.programs(goals, allowance):
                yield Factory.of(program, toolset.registry, rates, self._belts)


def _checked(belts: float) -> Fraction:
    fewest, most = _BELT_RANGE
    if isinstance(belts, bool) or not isinstance(belts, int | float) or not fewest <= belts <= most:
        raise InputError(f"belts must be a number from {fewest} to {most:,}, not {belts!r:.40}")
    return exact(belts)
