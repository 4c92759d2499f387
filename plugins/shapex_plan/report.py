"""A factory in words: the tables that `plan` prints, and the lines around its chart."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from shapex_core import Shape, Turns
from shapex_draw import Station
from shapex_plan.factory import Factory, Route
from shapex_plan.paints import PaintSupply

Row = Sequence[str]


class Report:
    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._flow = factory.flow
        self._color_names = {each.letter: each.name for each in factory.flow.registry.rules.colors}

    def text(self) -> str:
        factory = self._factory
        sources = [station for station in self._flow.stations if not station.machine]
        paints = [(self._color_names[each.color], *self._supply(each)) for each in factory.paints]
        parts = [
            "\n".join([str(factory.goal), *self.summary()]),
            _table(["Raw shape", "Belts", "Extractors", "Goes to"], [*map(self._source, sources)]),
            _table(["Paint", "Amount", "Made by"], paints),
            _table(
                ["Step", "Buildings", "Machine", "Belts", "Makes", "Goes to"],
                [row for station in factory.steps for row in self._step(station)],
            ),
        ]
        return "\n\n".join(filter(None, parts))

    def summary(self) -> list[str]:
        factory = self._factory
        bill = ", ".join(f"{count:,} {name}" for name, count in factory.by_machine.items())
        size = f"{_counted(factory.total, 'building')} for {_counted(factory.belts, 'full belt')}"
        speeds = f", at the speeds of {factory.rates.title}" if factory.rates.title else ""
        lines = [f"{size}{speeds}{bill and f': {bill}'}."]
        if others := [_counted(count, noun) for noun, count in factory.beside.items() if count]:
            lines.append(f"Beside those: {' and '.join(others)}.")
        if assumed := factory.assumed:
            names = ", ".join(assumed)
            lines.append(f"No speed is known for {names}, so this assumes one building for a belt.")
        return lines

    def paint_lines(self) -> dict[str, str]:
        return {
            paint.color: "{}: {}, from {}".format(
                self._color_names[paint.color], *self._supply(paint)
            )
            for paint in self._factory.paints
        }

    def _source(self, station: Station) -> Row:
        (route,) = self._factory.routes(station)
        extractors = self._factory.buildings.get(station)
        is_known = self._factory.rates.game.extractors_per_belt is not None
        return (
            str(route.item.text),
            self._belts(self._flow.runs[station]),
            f"{extractors:,}" if extractors else "(not mined)" if is_known else "",
            self._destinations(route),
        )

    def _step(self, station: Station) -> Iterator[Row]:
        factory = self._factory
        lead = (
            str(factory.steps[station]),
            f"{factory.buildings[station]:,}",
            " ".join([str(station.machine), *self._settings(station)]),
            self._belts(self._flow.runs[station]),
        )
        for route in factory.routes(station):
            yield *lead, str(route.item.text), self._destinations(route)
            lead = "", "", "", lead[-1]

    def _settings(self, station: Station) -> Iterator[str]:
        rules = self._flow.registry.rules
        ports = self._flow.registry.machine(station.machine or "").operands
        for port, item in zip(ports, station.inputs, strict=True):
            if item.text and port.type.annotation is Turns and item not in self._flow.takers:
                yield _turn(item.value * 360 // rules.width)
            elif item not in self._flow.takers:
                yield item.text or "-"

    def _destinations(self, route: Route) -> str:
        names = {to: self._destination(route, to) for to in route.shares}
        if len(names) == 1 and len(self._flow.takers[route.item]) < 2:
            return "".join(names.values())
        shares = (f"{self._belts(route.shares[to])} to {name}" for to, name in names.items())
        return f"split: {', '.join(shares)}"

    def _destination(self, route: Route, to: int | str) -> str:
        if isinstance(to, str):
            return to
        taker = next(s for s in self._flow.takers[route.item] if self._factory.steps[s] == to)
        ports = self._flow.registry.machine(taker.machine or "").operands
        if sum(port.type.annotation is Shape for port in ports) < 2:
            return f"step {to}"
        fed = [p.name for p, item in zip(ports, taker.inputs, strict=True) if item is route.item]
        return f"step {to} ({'shared by ' * (len(fed) > 1)}{' and '.join(fed)})"

    def _supply(self, paint: PaintSupply) -> tuple[str, str]:
        """How much of a paint it takes, and what makes that."""
        game, amount = self._factory.rates.game, paint.amount * self._factory.belts
        if game.litres_per_run:
            flow = f"{_number(amount * game.belt_speed * 60)} L a minute"
        else:  # Unless the game mines paint, all that is known is how many shapes take it.
            flow = ("" if game.mined_paints else "for ") + _counted(amount, "belt")
        if paint.mixers:
            names = " + ".join(self._color_names[each] for each in paint.ingredients)
            return flow, f"{_counted(paint.mixers, 'mixer')} ({names})"
        return flow, _counted(paint.extractors, "extractor") if paint.extractors else "your supply"

    def _belts(self, runs: int) -> str:
        return _number(runs * self._factory.belts)


def _table(heading: Row, rows: Sequence[Row]) -> str:
    """Columns that have nothing under their heading are left out."""
    columns = [column for column in zip(heading, *rows, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in zip(*columns, strict=True))
    return "\n".join(map(str.rstrip, lines))


def _turn(degrees: int) -> str:
    if degrees == 180:
        return "180"
    return f"{degrees} cw" if degrees < 180 else f"{360 - degrees} ccw"


def _number(amount: Fraction | float) -> str:
    return f"{float(amount):,.10g}"


def _counted(amount: Fraction | int, noun: str) -> str:
    return f"{_number(amount)} {noun}{'' if amount == 1 else 's'}"
