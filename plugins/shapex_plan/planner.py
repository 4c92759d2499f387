"""The planner's front door."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from shapex_core import InputError, Program, Registry, Shape
from shapex_plan.answer import Plan
from shapex_plan.factory import Factory
from shapex_plan.rates import Rates, exact
from shapex_solver import Cost, Options

Progress = Callable[[float, int | None], object]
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
        self._progress = progress

    def plan(self, target: Shape | str | Program) -> Plan:
        return self._price(target) if isinstance(target, Program) else self._find(target)

    def _price(self, program: Program) -> Plan:
        if self._options != Options():
            raise InputError("a given program is priced as it is (drop the options for searching)")
        registry = self._registry.with_rules(program.rules or self._registry.rules.name)
        factory = Factory.of(program, registry, Rates.of(registry, self._options), self._belts)
        return Plan(factory.goal, "solved", None, factory)

    def _find(self, target: Shape | str) -> Plan:
        """The solver searches by price alone. Whole buildings, and all beside, are counted here."""
        toolset = self._options.toolset(self._registry)
        rates = Rates.of(toolset.registry, self._options)
        prices = {name: float(rates.for_a_belt(name)) for name in toolset.machines}
        best: Factory | None = None

        def report(seconds: float, length: int | None) -> None:
            if self._progress:
                self._progress(seconds, best.total if best else None)

        cost, registry = Cost(prices, uses_up=True), self._registry
        for solution in self._options.candidates(target, registry, cost=cost, progress=report):
            if solution.program:
                factory = Factory.of(solution.program, toolset.registry, rates, self._belts)
                best = factory if best is None or factory.burden < best.burden else best
        if best is None:  # Then the one candidate says why.
            return Plan(solution.target, solution.status, solution.reason, None)
        return Plan(best.goal, "solved", None, best)


def _checked(belts: float) -> Fraction:
    fewest, most = _BELT_RANGE
    if isinstance(belts, bool) or not isinstance(belts, int | float) or not fewest <= belts <= most:
        raise InputError(f"belts must be a number from {fewest} to {most:,}, not {belts!r:.40}")
    return exact(belts)
