"""What holds, falls and shatters, worked out on grids."""

from shapex_core import Rules
from shapex_shapez2.grid import Grid
from shapex_shapez2.rules import FRAGILE, LOOSE


class Forces:
    def __init__(self, rules: Rules) -> None:
        width = self.width = rules.width
        self._loose = {kind.letter for kind in rules.kinds if LOOSE in kind.traits}
        self._fragile = {kind.letter for kind in rules.kinds if FRAGILE in kind.traits}
        # From each position, the steps to its two neighbours in the ring.
        self._sideways = [((at - 1) % width - at, (at + 1) % width - at) for at in range(width)]

    def crystals(self, grid: Grid) -> set[int]:
        return {place for place, part in grid.items() if part.kind in self._fragile}

    def shatter(self, grid: Grid, start: int) -> None:
        """Remove the crystal at this place, if there is one, and all that are fused to it."""
        width = self.width
        pending = [start]
        for place in pending:
            if place in grid and grid[place].kind in self._fragile:
                del grid[place]
                pending += [
                    place + step for step in (*self._sideways[place % width], width, -width)
                ]

    def settle(self, grid: Grid) -> Grid:
        """Change a grid so that every part is held, and return it."""
        if unheld := self.unheld(grid):
            self.drop(grid, {place: grid.pop(place) for place in unheld})
        return grid

    def unheld(self, grid: Grid) -> list[int]:
        """The places of the parts that nothing connects to the floor, from the bottom up."""
        width = self.width
        # Most parts stand in a column on the floor, which settles their case at once.
        held = set()
        doubtful = []
        for place in sorted(grid):
            if place < width or place - width in held:
                held.add(place)
            else:
                doubtful.append(place)
        while doubtful:
            count = len(held)
            for place in doubtful:
                if self._is_held(grid, place, held):
                    held.add(place)
            if len(held) == count:
                break
            doubtful = [place for place in doubtful if place not in held]
        return doubtful

    def drop(self, grid: Grid, falling: Grid) -> None:
        """Let parts, given from the bottom up, land in a grid slab by slab. Crystals break."""
        width = self.width
        falling = {place: part for place, part in falling.items() if part.kind not in self._fragile}
        while falling:
            slab = self._take_slab(falling)
            places = list(slab)
            while places[0] >= width:
                lower = [place - width for place in places]
                if not grid.keys().isdisjoint(lower):
                    break
                places = lower
            grid.update(zip(places, slab.values(), strict=True))

    def _is_held(self, grid: Grid, place: int, held: set[int]) -> bool:
        kind, above = grid[place].kind, place + self.width
        if place - self.width in held:
            return True
        if kind not in self._loose:
            for step in self._sideways[place % self.width]:
                if place + step in held and grid[place + step].kind not in self._loose:
                    return True
        return kind in self._fragile and above in held and grid[above].kind in self._fragile

    def _take_slab(self, grid: Grid) -> Grid:
        """Remove the first part and those bonded to it, and return them."""
        first = next(iter(grid))
        slab = {first: grid.pop(first)}
        if slab[first].kind not in self._loose:
            for direction in 0, 1:
                place = first + self._sideways[first % self.width][direction]
                while place in grid and grid[place].kind not in self._loose:
                    slab[place] = grid.pop(place)
                    place += self._sideways[place % self.width][direction]
        return slab
