"""A placed factory, and its forms: the string, text, JSON data and a picture."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

import attrs

from shapex_blueprint.buildings import BLUEPRINTS_LEVEL
from shapex_blueprint.drawing import draw_layout, name_of
from shapex_blueprint.layout import Layout
from shapex_blueprint.pasting import price_of, string_of
from shapex_core import InputError, Rules, Shape
from shapex_draw import Picture

_DETAILS = "string width height machines entities price supplies goal goals notes svg"


class Placed(NamedTuple):
    layout: Layout
    machines: int
    rules: Rules


@attrs.frozen
class Blueprint:
    """A factory to paste into shapez 1, or the reason why there is none."""

    target: Shape
    status: Literal["solved", "impossible", "gave_up"]
    reason: str | None
    notes: tuple[str, ...] = ()
    """What the player should know, such as a mod that the factory needs."""
    _placed: Placed | None = attrs.field(default=None, repr=False, eq=False)

    @property
    def string(self) -> str | None:
        """What to paste. It is None without a factory."""
        return string_of(self._placed.layout.entities) if self._placed else None

    def text(self) -> str:
        """The size, the price, the supplies and the notes, as `shapex blueprint` lists them."""
        layout, _, rules = self._found()
        places = defaultdict(list)
        for item, x, y, belts in layout.supplies:
            places[name_of(item, rules), belts].append(f"({x}, {y})")
        feed = "Feed these belts at the edge with so much or more. The top left tile is (0, 0)."
        lines = [*self._summary(), "", feed]
        width = max(len(name) for name, _ in places)
        for (name, belts), tiles in places.items():
            need = "a full belt" if belts == 1 else f"{float(belts):.3g} of a belt"
            where = "at each of" if len(tiles) > 1 else "at"
            lines.append(f"  {name:{width}}  {need} {where} {' '.join(tiles)}")
        lines.append(f"The goal leaves at {' '.join(f'({x}, {y})' for x, y in layout.exits)}.")
        return "\n".join([*lines, *([""] if self.notes else []), *self.notes])

    def picture(self) -> Picture:
        """The layout, with each supply labelled."""
        layout, _, rules = self._found()
        return draw_layout(layout, self.target, rules, [*self._summary(), *self.notes])

    def as_json(self) -> dict[str, Any]:
        """What `shapex blueprint --json` prints, and the bridge's method returns."""
        head = {"status": self.status, "reason": self.reason, "target": str(self.target)}
        if self._placed is None:
            return head | dict.fromkeys(_DETAILS.split())
        layout, machines, _ = self._placed
        exits = [{"x": x, "y": y} for x, y in layout.exits]
        return head | {
            "string": self.string,
            "width": layout.width,
            "height": layout.height,
            "machines": machines,
            "entities": len(layout.entities),
            "price": price_of(len(layout.entities)),
            "supplies": [each._asdict() | {"belts": float(each.belts)} for each in layout.supplies],
            "goal": exits[0],
            "goals": exits,
            "notes": [*self.notes],
            "svg": self.picture().svg,
        }

    def _summary(self) -> list[str]:
        layout, count, _ = self._found()
        machines = f"{count} machine{'s' * (count != 1)}"
        level = max(BLUEPRINTS_LEVEL, *(each.kind.level for each in layout.entities))
        price = price_of(len(layout.entities))
        return [
            f"{self.target}: {layout.width} x {layout.height} tiles, with {machines}.",
            f"It needs level {level} completed, and costs {price:,} blueprint shapes.",
        ]

    def _found(self) -> Placed:
        if self._placed is None:
            raise InputError(self.reason or "there is no factory")
        return self._placed
