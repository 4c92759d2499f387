"""The reductions to make a whole shape."""

from collections.abc import Iterator
from itertools import pairwise

from shapex_solver.games.shapez2.feasibility import without_piece
from shapex_solver.games.shapez2.pattern_physics import (
    CRYSTAL,
    GAP,
    ORDINARY,
    PIN,
    height,
    trimmed,
    turned,
)
from shapex_solver.games.shapez2.reverse_rules import Materials, Reduction
from shapex_solver.games.shapez2.subgoals import (
    Subgoal,
    above,
    as_half,
    below,
    cells_of,
    colored_like,
    has_crystal,
    part_of,
    pattern_of,
)


class ShapeRules:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        self._decider = materials.decider
        self._physics = materials.physics

    def sure_reductions(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Enough to lead down to the raw shapes, from any shape that can be made."""
        top = height(subgoal) - 1
        if has_crystal(subgoal):
            reductions = [*self._stacked(subgoal, top), *self._joined(subgoal)]
            yield from reductions or self._proved(subgoal)
            yield from self._filled(subgoal)
        elif top:
            yield from self._stacked(subgoal, top)
        else:
            yield from self._layer(subgoal)

    def shortcuts(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Further reductions, which are often shorter."""
        yield from self._pushed(subgoal)
        for level in range(1, height(subgoal) - 1):
            yield from self._stacked(subgoal, level)
        if height(subgoal) > 1:
            yield from self._stacked_on_pins(subgoal)
            yield from self._painted(subgoal)
            yield from () if has_crystal(subgoal) else self._joined(subgoal)
        elif not has_crystal(subgoal) and ORDINARY not in subgoal:
            for cell in dict.fromkeys(filter(None, subgoal)):
                yield from _side_by_side(subgoal, [each == cell for each in subgoal])

    def _layer(self, subgoal: Subgoal) -> Iterator[Reduction]:
        materials, half = self._materials, self._physics.half
        if ORDINARY in subgoal:
            for part in cells_of(subgoal, ORDINARY) or [materials.filler]:
                yield Reduction(
                    subgoal, None, (tuple(part if each == ORDINARY else each for each in subgoal),)
                )
            return
        if set(subgoal) == {PIN}:
            yield from self._ring_of_pins(subgoal)
            return
        yield from self._painted(subgoal)
        yield from self._joined(subgoal)
        if "swap" not in materials.machines:
            for axis in range(half):
                yield from _side_by_side(
                    subgoal, [0 <= at - axis < half for at in range(len(subgoal))]
                )
        first, *others = filter(None, subgoal)
        is_uniform = set(others) == {first} and (first,) * len(subgoal) not in materials.sources
        if is_uniform and any(first in source for source in materials.mixed_sources()):
            yield from _side_by_side(
                subgoal, [at == subgoal.index(first) for at in range(len(subgoal))]
            )

    def _ring_of_pins(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Push a layer off the top, turn the pins into crystal, and shatter it with a last push."""
        limit, width = self._physics.max_layers, len(subgoal)
        columns = [(PIN * count + ORDINARY)[:limit] for count in range(limit + 1)]
        block = (CRYSTAL * limit,) * width
        for before, after in pairwise(columns):
            yield Reduction((after,) * width, "pin_push", ((before,) * width,))
        yield Reduction(block, "crystal", ((PIN * limit,) * width,), self._materials.any_color)
        yield Reduction(subgoal, "pin_push", (block,))

    def _painted(self, subgoal: Subgoal) -> Iterator[Reduction]:
        materials, top = self._materials, height(subgoal) - 1
        colors = {materials.paint_of(column[top]) for column in subgoal if column[top:]} - {None}
        if len(colors) == 1 and (color := colors.pop()) in materials.paints:
            bare = tuple(c[:top] + materials.unpainted(c[top]) if c[top:] else c for c in subgoal)
            if bare != subgoal:
                yield Reduction(subgoal, "paint", (bare,), color)

    def _joined(self, subgoal: Subgoal) -> Iterator[Reduction]:
        half = self._physics.half
        for axis in self._decider.good_axes(pattern_of(subgoal)):
            upright = turned(subgoal, -axis)
            east, west = as_half(upright[:half]), turned(as_half(upright[half:]), half)
            if any(upright[:half]) and any(upright[half:]):
                yield Reduction(upright, "swap", (east, west))
            else:
                yield Reduction(upright, "cut", (east if any(upright[:half]) else west,))

    def _stacked(self, subgoal: Subgoal, level: int) -> Iterator[Reduction]:
        bottom, top = below(subgoal, level), above(subgoal, level)
        if level and not has_crystal(top) and self._is_plain(bottom):
            yield Reduction(subgoal, "stack", (bottom, top))

    def _stacked_on_pins(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Lift off a layer's pins with all that they carry, for a pin pusher gives just that."""
        for level in range(height(subgoal) - 1):
            top = tuple(c[level:] if c[level : level + 1] == PIN else "" for c in subgoal)
            bottom = trimmed(c[:level] if up else c for c, up in zip(subgoal, top, strict=True))
            is_apart = height(top) > 1 and height(bottom) == level + 1 and not has_crystal(top)
            if is_apart and self._is_plain(bottom):
                yield Reduction(subgoal, "stack", (bottom, top))

    def _pushed(self, subgoal: Subgoal) -> Iterator[Reduction]:
        if all(c.startswith((PIN, GAP)) or not c for c in subgoal) and any(
            parent := above(subgoal, 1)
        ):
            is_undone = self._physics.pushed(pattern_of(parent)) == pattern_of(subgoal)
            if is_undone and self._is_plain(parent):
                yield Reduction(subgoal, "pin_push", (parent,))

    def _proved(self, subgoal: Subgoal) -> Iterator[Reduction]:
        proof = self._decider.proof(pattern_of(subgoal))
        if proof and proof.parent:
            columns = zip(proof.parent, subgoal, strict=True)
            parent = tuple(colored_like(column, child, lift=1) for column, child in columns)
            yield Reduction(subgoal, "pin_push", (parent,))
        elif proof:
            piece = tuple(
                column[-1] if at in proof.piece else "" for at, column in enumerate(subgoal)
            )
            yield Reduction(subgoal, "stack", (without_piece(subgoal, proof.piece), piece))

    def _filled(self, subgoal: Subgoal) -> Iterator[Reduction]:
        """Take one colour of crystal out of a gapless block, for the generator to put back."""
        cells = "".join(subgoal)
        if len(cells) < height(subgoal) * len(subgoal) or GAP in cells or PIN in cells:
            return
        crystals = cells_of(subgoal, CRYSTAL)
        for crystal in crystals or [CRYSTAL]:
            color = part.color if (part := part_of(crystal)) else self._materials.any_color
            if color not in self._materials.crystal_colors:
                continue
            others = [other for other in crystals if other != crystal]
            last = max((c.rfind(other) for c in subgoal for other in others), default=-2)
            for removed in dict.fromkeys([crystal, crystal + CRYSTAL * (CRYSTAL in cells)]):
                rests = list(self._emptied(subgoal, removed))
                chosen = [rest for level, rest in rests if level in (rests[0][0], last, last + 1)]
                yield from (
                    Reduction(subgoal, "crystal", (rest,), color) for rest in dict.fromkeys(chosen)
                )

    def _emptied(self, block: Subgoal, removed: str) -> Iterator[tuple[int, Subgoal]]:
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

    def _is_plain(self, subgoal: Subgoal) -> bool:
        return self._decider.is_plain(pattern_of(subgoal))


def _side_by_side(layer: Subgoal, chosen: list[bool]) -> Iterator[Reduction]:
    """Two pieces of one layer, when stacked, both fall to the floor."""
    one = tuple(cell * is_chosen for cell, is_chosen in zip(layer, chosen, strict=True))
    other = tuple(cell * (not is_chosen) for cell, is_chosen in zip(layer, chosen, strict=True))
    if any(one) and any(other):
        yield Reduction(layer, "stack", (one, other))
