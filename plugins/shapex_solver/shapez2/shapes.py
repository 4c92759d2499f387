"""The ways to make a whole shape."""

from collections.abc import Iterator
from itertools import pairwise

from shapex_solver.shapez2.decision import without_piece
from shapex_solver.shapez2.physics import CRYSTAL, GAP, ORDINARY, PIN, height, trimmed, turned
from shapex_solver.shapez2.wants import (
    Want,
    above,
    as_half,
    below,
    cells_of,
    colored_like,
    has_crystal,
    part_of,
    pattern_of,
)
from shapex_solver.shapez2.ways import Means, Way


class ShapeRules:
    def __init__(self, means: Means) -> None:
        self._means = means
        self._decider = means.decider
        self._physics = means.physics

    def sure_ways(self, want: Want) -> Iterator[Way]:
        """Enough to lead down to the raw shapes, from any shape that can be made."""
        top = height(want) - 1
        if has_crystal(want):
            ways = [*self._stacked(want, top), *self._joined(want)]
            yield from ways or self._proved(want)
            yield from self._filled(want)
        elif top:
            yield from self._stacked(want, top)
        else:
            yield from self._layer(want)

    def shortcuts(self, want: Want) -> Iterator[Way]:
        """Further ways, which are often shorter."""
        yield from self._pushed(want)
        for level in range(1, height(want) - 1):
            yield from self._stacked(want, level)
        if height(want) > 1:
            yield from self._stacked_on_pins(want)
            yield from self._painted(want)
            yield from () if has_crystal(want) else self._joined(want)
        elif not has_crystal(want) and ORDINARY not in want:
            for cell in dict.fromkeys(filter(None, want)):
                yield from _side_by_side(want, [each == cell for each in want])

    def _layer(self, want: Want) -> Iterator[Way]:
        means, half = self._means, self._physics.half
        if ORDINARY in want:
            for part in cells_of(want, ORDINARY) or [means.filler]:
                yield Way(want, None, (tuple(part if each == ORDINARY else each for each in want),))
            return
        if set(want) == {PIN}:
            yield from self._ring_of_pins(want)
            return
        yield from self._painted(want)
        yield from self._joined(want)
        if "swap" not in means.machines:
            for axis in range(half):
                yield from _side_by_side(want, [0 <= at - axis < half for at in range(len(want))])
        first, *others = filter(None, want)
        is_uniform = set(others) == {first} and (first,) * len(want) not in means.sources
        if is_uniform and any(first in source for source in means.mixed_sources()):
            yield from _side_by_side(want, [at == want.index(first) for at in range(len(want))])

    def _ring_of_pins(self, want: Want) -> Iterator[Way]:
        """Push a layer off the top, turn the pins into crystal, and shatter it with a last push."""
        limit, width = self._physics.max_layers, len(want)
        columns = [(PIN * count + ORDINARY)[:limit] for count in range(limit + 1)]
        block = (CRYSTAL * limit,) * width
        for before, after in pairwise(columns):
            yield Way((after,) * width, "pin_push", ((before,) * width,))
        yield Way(block, "crystal", ((PIN * limit,) * width,), self._means.any_color)
        yield Way(want, "pin_push", (block,))

    def _painted(self, want: Want) -> Iterator[Way]:
        means, top = self._means, height(want) - 1
        colors = {means.paint_of(column[top]) for column in want if column[top:]} - {None}
        if len(colors) == 1 and (color := colors.pop()) in means.paints:
            bare = tuple(c[:top] + means.unpainted(c[top]) if c[top:] else c for c in want)
            if bare != want:
                yield Way(want, "paint", (bare,), color)

    def _joined(self, want: Want) -> Iterator[Way]:
        half = self._physics.half
        for axis in self._decider.good_axes(pattern_of(want)):
            upright = turned(want, -axis)
            east, west = as_half(upright[:half]), turned(as_half(upright[half:]), half)
            if any(upright[:half]) and any(upright[half:]):
                yield Way(upright, "swap", (east, west))
            else:
                yield Way(upright, "cut", (east if any(upright[:half]) else west,))

    def _stacked(self, want: Want, level: int) -> Iterator[Way]:
        bottom, top = below(want, level), above(want, level)
        if level and not has_crystal(top) and self._is_plain(bottom):
            yield Way(want, "stack", (bottom, top))

    def _stacked_on_pins(self, want: Want) -> Iterator[Way]:
        """Lift off a layer's pins with all that they carry, for a pin pusher gives just that."""
        for level in range(height(want) - 1):
            top = tuple(c[level:] if c[level : level + 1] == PIN else "" for c in want)
            bottom = trimmed(c[:level] if up else c for c, up in zip(want, top, strict=True))
            is_apart = height(top) > 1 and height(bottom) == level + 1 and not has_crystal(top)
            if is_apart and self._is_plain(bottom):
                yield Way(want, "stack", (bottom, top))

    def _pushed(self, want: Want) -> Iterator[Way]:
        if all(c.startswith((PIN, GAP)) or not c for c in want) and any(parent := above(want, 1)):
            is_undone = self._physics.pushed(pattern_of(parent)) == pattern_of(want)
            if is_undone and self._is_plain(parent):
                yield Way(want, "pin_push", (parent,))

    def _proved(self, want: Want) -> Iterator[Way]:
        proof = self._decider.proof(pattern_of(want))
        if proof and proof.parent:
            columns = zip(proof.parent, want, strict=True)
            parent = tuple(colored_like(column, child, lift=1) for column, child in columns)
            yield Way(want, "pin_push", (parent,))
        elif proof:
            piece = tuple(column[-1] if at in proof.piece else "" for at, column in enumerate(want))
            yield Way(want, "stack", (without_piece(want, proof.piece), piece))

    def _filled(self, want: Want) -> Iterator[Way]:
        """Take one colour of crystal out of a gapless block, for the generator to put back."""
        cells = "".join(want)
        if len(cells) < height(want) * len(want) or GAP in cells or PIN in cells:
            return
        crystals = cells_of(want, CRYSTAL)
        for crystal in crystals or [CRYSTAL]:
            color = part.color if (part := part_of(crystal)) else self._means.any_color
            if color not in self._means.crystal_colors:
                continue
            others = [other for other in crystals if other != crystal]
            last = max((c.rfind(other) for c in want for other in others), default=-2)
            for removed in dict.fromkeys([crystal, crystal + CRYSTAL * (CRYSTAL in cells)]):
                rests = list(self._emptied(want, removed))
                chosen = [rest for level, rest in rests if level in (rests[0][0], last, last + 1)]
                yield from (Way(want, "crystal", (rest,), color) for rest in dict.fromkeys(chosen))

    def _emptied(self, block: Want, removed: str) -> Iterator[tuple[int, Want]]:
        """The block without these crystals from each level up, where that can be made."""
        for level in range(height(block)):
            for hole in GAP, PIN:
                holes = str.maketrans(removed, hole * len(removed))
                rest = trimmed(column[:level] + column[level:].translate(holes) for column in block)
                if height(rest) == height(block) and self._physics.is_stable(pattern_of(rest)):
                    # Only the pins that carry something are needed.
                    for each in dict.fromkeys([rest, trimmed(c.rstrip(PIN) for c in rest)]):
                        is_lower = height(each) < height(block)
                        if each != block and not is_lower and self._is_plain(each):
                            yield level, each
                    break

    def _is_plain(self, want: Want) -> bool:
        return self._decider.is_plain(pattern_of(want))


def _side_by_side(layer: Want, chosen: list[bool]) -> Iterator[Way]:
    """Two pieces of one layer, when stacked, both fall to the floor."""
    one = tuple(cell * is_chosen for cell, is_chosen in zip(layer, chosen, strict=True))
    other = tuple(cell * (not is_chosen) for cell, is_chosen in zip(layer, chosen, strict=True))
    if any(one) and any(other):
        yield Way(layer, "stack", (one, other))
