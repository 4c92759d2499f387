"""The planner's answer, and its forms: text, JSON data and a chart."""

from fractions import Fraction
from typing import Any, Literal

import attrs

from shapex_core import InputError, Program, Shape
from shapex_draw import Picture, draw_flow
from shapex_plan.factory import Factory
from shapex_plan.report import Report

_DETAILS = "program total buildings raw trash extractors steps routes paints assumed svg"


@attrs.frozen
class Plan:
    """A factory for the target, or the reason why there is none.

    Without a factory, `program` and `total` are None, and the tables are empty.
    """

    target: Shape
    status: Literal["solved", "impossible", "gave_up"]
    reason: str | None
    _factory: Factory | None = attrs.field(repr=False, eq=False)
    program: Program | None = attrs.field(init=False, repr=False)
    total: int | None = attrs.field(init=False)
    """The buildings of all steps. Extractors and mixers are not among them."""

    @program.default
    def _program_of_factory(self) -> Program | None:
        return self._factory.program if self._factory else None

    @total.default
    def _total_of_factory(self) -> int | None:
        return self._factory.total if self._factory else None

    @property
    def buildings(self) -> dict[str, int]:
        """How many there are of each machine."""
        return self._factory.by_machine if self._factory else {}

    @property
    def raw(self) -> dict[str, int]:
        """The shapes that one finished item is made from, by code."""
        return self._factory.raw if self._factory else {}

    @property
    def trash(self) -> dict[str, int]:
        """What is thrown away for one finished item, by code."""
        return self._factory.trash if self._factory else {}

    def text(self) -> str:
        """The tables that `shapex plan` prints."""
        return Report(self._found()).text()

    def chart(self) -> Picture:
        """The flow chart."""
        factory = self._found()
        report = Report(factory)
        return draw_flow(
            factory.flow,
            buildings=factory.buildings,
            belts=float(factory.belts),
            notes=report.summary(),
            paints=report.paint_lines(),
        )

    def as_json(self) -> dict[str, Any]:
        """What `shapex plan --json` prints, and the bridge's method returns."""
        head = {"status": self.status, "reason": self.reason, "target": str(self.target)}
        if (factory := self._factory) is None:
            return head | dict.fromkeys(_DETAILS.split())
        try:
            svg = self.chart().svg
        except InputError:  # A program can be priced that is too large to draw.
            svg = None
        return head | {
            "program": str(factory.program),
            "total": factory.total,
            "buildings": factory.by_machine,
            "raw": factory.raw,
            "trash": factory.trash,
            "extractors": factory.extractors,
            "steps": [
                {
                    "machine": station.machine,
                    "operands": [item.text for item in station.inputs],
                    "runs": factory.flow.runs[station],
                    "buildings": factory.buildings[station],
                }
                for station in factory.steps
            ],
            "routes": [
                {"item": route.item.text, "from": route.origin, "to": to, "count": count}
                for station in factory.flow.stations
                for route in factory.routes(station)
                for to, count in route.shares.items()
            ],
            "paints": {
                paint.color: {
                    "amount": _plain(paint.amount),
                    "ingredients": list(paint.ingredients),
                    "mixers": paint.mixers,
                    "extractors": paint.extractors,
                }
                for paint in factory.paints
            },
            "assumed": factory.assumed,
            "svg": svg,
        }

    def _found(self) -> Factory:
        if self._factory is None:
            raise InputError(self.reason or "there is no factory")
        return self._factory


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)
