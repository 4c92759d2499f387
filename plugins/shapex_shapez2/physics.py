"""Gravity and shattering, for the machines of mods."""

from collections.abc import Iterable

from shapex_core import Constraint, InputError, Layer, Quadrant, Rules, Shape
from shapex_shapez2.forces import Forces
from shapex_shapez2.grid import Grid, to_grid, to_shape


class Physics:
    """Gravity and shattering under a rule set, on layers from the bottom up; some may be empty."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._forces = Forces(rules)

    def settle(self, layers: Iterable[Layer]) -> Shape | None:
        """Break the crystals that nothing holds, and let the other such parts fall."""
        return to_shape(self._forces.settle(self._grid(layers)), self.rules.width)

    def is_stable(self, layers: Iterable[Layer]) -> bool:
        """Tell whether every part is held."""
        return not self._forces.unheld(self._grid(layers))

    def shatter(self, layers: Iterable[Layer], level: int, position: int) -> tuple[Layer, ...]:
        """Empty the crystal at this place, if there is one, and all fused to it. Nothing falls."""
        layers, width = tuple(layers), self.rules.width
        if not (0 <= level < len(layers) and 0 <= position < width):
            raise InputError(f"these layers have no position {position} in layer {level}")
        grid = self._grid(layers)
        self._forces.shatter(grid, level * width + position)
        starts = range(0, len(layers) * width, width)
        return tuple(Layer(map(grid.get, range(start, start + width))) for start in starts)

    def _grid(self, layers: Iterable[Layer]) -> Grid:
        cells: list[Quadrant | None] = []
        for layer in layers:
            if not isinstance(layer, Layer) or len(layer.quadrants) != self.rules.width:
                raise InputError(f"expected a Layer {self.rules.width} wide, not {layer!r}")
            cells += layer.quadrants
        return to_grid(cells)


class Stability(Constraint):
    """No machine of the game gives a shape with a part that would fall."""

    name = "stability"

    def __init__(self, rules: Rules) -> None:
        self._width = rules.width
        self._forces = Forces(rules)

    def violation(self, shape: Shape) -> str | None:
        for place in self._forces.unheld(to_grid(shape.cells)):
            level, position = divmod(place, self._width)
            return f"it is not stable, for nothing holds part {position + 1} of layer {level + 1}"
        return None
