"""The search for few buildings in shapez 1. It plans single items, each of which is used once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from shapex_core import Program, Shape
from shapex_draw import Flow
from shapex_plan.allowance import Allowance, OutOfTimeError
from shapex_plan.rates import Rates
from shapex_plan.search.beam import Beam, Choices
from shapex_plan.search.joining import Joiner
from shapex_plan.search.listing import instructions
from shapex_plan.search.machines import CUTTERS, WIDTH, Machines, Use
from shapex_plan.search.orienting import Orienter
from shapex_plan.search.wants import Want, Wants
from shapex_solver import Toolset

_WIDTHS = [4**power for power in range(1, 8)]
_WIDTH_OF_AN_EFFORT = 256
_WANTS_OF_AN_EFFORT = 3000
_PLANS_A_PASS = 3
_DEFAULT_RULES = "shapex"


class Search:
    def __init__(self, toolset: Toolset, rates: Rates, known: Iterable[Flow]) -> None:
        """The steps of `known` recipes bring in custom machines, and tricks that no rule finds."""
        self._toolset = toolset
        self._machines = Machines(toolset, rates)
        self._wants = Wants(self._machines, toolset.sources)
        self._cut_up(toolset.sources)
        for station in (station for flow in known for station in flow.stations):
            if station.machine:
                operands = (
                    i.value if isinstance(i.value, Shape) else i.text for i in station.inputs
                )
                self._wants.learn(Use(station.machine, tuple(operands)))

    @staticmethod
    def suits(toolset: Toolset) -> bool:
        return toolset.game == "shapez1" and toolset.registry.rules.width == WIDTH

    def programs(self, goals: Sequence[Shape], allowance: Allowance) -> Iterator[Program]:
        """Good programs for any one of the goals, which are turns of one shape."""
        goal = self._wants.of(goals[0])
        self._wants.appraise([goal])
        if goal.price in (0, inf):
            return
        orienter = Orienter(self._wants, self._toolset.sources)
        rules = self._machines.rules.name
        seen = set()
        with suppress(OutOfTimeError):
            for plans in self._passes(goal, allowance):
                for plan in plans[:_PLANS_A_PASS]:
                    if plan not in seen and (uses := orienter.orient(plan, goals)):
                        seen.add(plan)
                        listing = instructions(uses, goals, self._machines)
                        yield Program(listing, None if rules == _DEFAULT_RULES else rules)

    def _passes(self, goal: Want, allowance: Allowance) -> Iterator[list[Choices]]:
        """More effort only adds passes, so it never gives a worse answer."""
        beam, joiner = Beam(goal), Joiner(self._wants)
        yield beam.run(_WIDTHS[0], None, allowance.report)
        for width in _WIDTHS:
            effort = width / _WIDTH_OF_AN_EFFORT
            if effort > allowance.effort:
                return
            joiner.most_wants = _WANTS_OF_AN_EFFORT * max(1, effort)
            yield beam.run(width, joiner, allowance.check)
            if not beam.was_crowded and self._wants.count <= joiner.most_wants:
                return

    def _cut_up(self, sources: Sequence[Shape]) -> None:
        """Learn what the sources give, since the rules expect them to be whole layers."""
        pieces = list(sources)
        for piece in pieces:
            for cutter in filter(self._machines.__contains__, CUTTERS):
                for use in self._machines.orientations(Use(cutter, (piece,))):
                    made = self._wants.learn(use)
                    pieces += [each for each in made if each not in pieces]
