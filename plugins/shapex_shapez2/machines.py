"""The machines of shapez 2."""

from typing import Annotated

from shapex_core import InputError, Machine, Paint, Quadrant, Rules, Shape, Turns
from shapex_shapez2.forces import Forces
from shapex_shapez2.grid import Grid, to_grid, to_shape
from shapex_shapez2.rules import CRYSTAL, PIN, UNPAINTABLE

_PIN = Quadrant(PIN.letter, "-")
_PRIMARIES = {"r": "r", "g": "g", "b": "b", "y": "rg", "c": "gb", "m": "rb"}
_COLOR_OF = {frozenset(primaries): color for color, primaries in _PRIMARIES.items()}
# These leave the other colour as it is. Of two of them, the earlier gives way.
_NEUTRAL = "uwk"
_NEUTRAL_PAIRS = {"ww": "k", "kw": "u"}


class _GridMachine(Machine):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.width = rules.width
        self.forces = Forces(rules)

    def __eq__(self, other: object) -> bool:
        """Two are equal if they do the same, whatever their rule sets are called."""
        return type(other) is type(self) and other._settings() == self._settings()

    def __hash__(self) -> int:
        return hash(self._settings())

    def _settings(self) -> tuple[object, ...]:
        return self.width, self.rules.max_layers, self.rules.kinds

    def grid(self, shape: Shape, level: int = 0) -> Grid:
        if shape.width != self.width:
            raise InputError(f"the layers of {shape} do not have {self.width} parts")
        return to_grid(shape.cells, level * self.width)

    def halves(self, shape: Shape) -> tuple[Grid, Grid]:
        """The west and the east, each settled, once the crystals across the blade have broken."""
        grid, width, forces = self.grid(shape), self.width, self.forces
        half = width // 2
        for place in (crystals := forces.crystals(grid)):
            # The blade passes just before position 0 and just before the middle.
            if place % half == 0 and place + (-1 if place % width else width - 1) in crystals:
                forces.shatter(grid, place)
        west = {place: part for place, part in grid.items() if place % width >= half}
        east = {place: part for place, part in grid.items() if place % width < half}
        return forces.settle(west), forces.settle(east)

    def trimmed(self, grid: Grid) -> Grid:
        limit = self.rules.max_layers * self.width
        return {place: part for place, part in grid.items() if place < limit}


class Cutter(_GridMachine):
    """Split a shape into its west and east halves, and let each settle."""

    name = "cut"
    opcode = 1

    def run(
        self, shape: Shape
    ) -> tuple[Annotated[Shape | None, "west"], Annotated[Shape | None, "east"]]:
        west, east = self.halves(shape)
        return to_shape(west, self.width), to_shape(east, self.width)


class Rotator(Machine):
    """Turn a shape clockwise, one position for each turn."""

    name = "rotate"
    opcode = 2

    def run(self, shape: Shape, turns: Turns) -> Annotated[Shape, "turned"]:
        return shape.rotate(turns)


class Stacker(_GridMachine):
    """Drop one shape on another; its slabs fall separately, and its crystals break."""

    name = "stack"
    opcode = 3

    def run(self, bottom: Shape, top: Shape) -> Annotated[Shape | None, "stacked"]:
        # Nothing holds any part of the top, so only the bottom needs looking into.
        grid = self.forces.settle(self.grid(bottom))
        self.forces.drop(grid, self.grid(top, bottom.height))
        return to_shape(self.trimmed(grid), self.width)


class Painter(_GridMachine):
    """Paint the top layer, except its pins and crystals."""

    name = "paint"
    opcode = 4

    def run(self, shape: Shape, color: Paint) -> Annotated[Shape | None, "painted"]:
        kinds = self.rules.kinds
        paintable = {k.letter for k in kinds if k.colored and UNPAINTABLE not in k.traits}
        grid, top = self.grid(shape), (shape.height - 1) * self.width
        for place, part in grid.items():
            if place >= top and part.kind in paintable:
                grid[place] = Quadrant(part.kind, color)
        return to_shape(grid, self.width)


class HalfDestroyer(_GridMachine):
    """Keep the east half."""

    name = "half_destroy"

    def run(self, shape: Shape) -> Annotated[Shape | None, "east"]:
        _, east = self.halves(shape)
        return to_shape(east, self.width)


class Swapper(_GridMachine):
    """Exchange the west halves of two shapes."""

    name = "swap"

    def run(
        self, first: Shape, second: Shape
    ) -> tuple[Annotated[Shape | None, "first"], Annotated[Shape | None, "second"]]:
        (west, east), (other_west, other_east) = self.halves(first), self.halves(second)
        return to_shape(east | other_west, self.width), to_shape(other_east | west, self.width)


class PinPusher(_GridMachine):
    """Lift a shape onto pins, one under each part of its floor."""

    name = "pin_push"

    def run(self, shape: Shape) -> Annotated[Shape | None, "lifted"]:
        lifted, width = self.grid(shape, 1), self.width
        lifted |= {place: _PIN for place in range(width) if place + width in lifted}
        grid = self.trimmed(lifted)
        for lost in self.forces.crystals(lifted) - grid.keys():
            self.forces.shatter(grid, lost - width)
        return to_shape(self.forces.settle(grid), width)


class CrystalGenerator(_GridMachine):
    """Fill every gap and replace every pin with crystal."""

    name = "crystal"

    def run(self, shape: Shape, color: Paint) -> Annotated[Shape | None, "filled"]:
        grid, crystal = self.grid(shape), Quadrant(CRYSTAL.letter, color)
        for place in range(shape.height * self.width):
            if grid.get(place, _PIN) == _PIN:
                grid[place] = crystal
        return to_shape(grid, self.width)


class Mixer(Machine):
    """Mix two colours as the game does, where white and white give black."""

    name = "mix"

    def run(self, first: Paint, second: Paint) -> Annotated[Paint, "mixed"]:
        if unknown := {first, second} - {*_PRIMARIES, *_NEUTRAL}:
            letters = " ".join([*_PRIMARIES, *_NEUTRAL])
            raise InputError(f"how {min(unknown)!r} mixes is not known (use {letters})")
        return Paint(_mixture(*sorted([first, second])))


def _mixture(first: str, second: str) -> str:
    if first + second in _NEUTRAL_PAIRS:
        return _NEUTRAL_PAIRS[first + second]
    for neutral in _NEUTRAL:
        if neutral in (first, second):
            return second if first == neutral else first
    one, other = frozenset(_PRIMARIES[first]), frozenset(_PRIMARIES[second])
    return _COLOR_OF.get(one & other if one <= other or other <= one else one | other, "w")
