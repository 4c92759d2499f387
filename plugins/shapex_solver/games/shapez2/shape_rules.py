"""The reverse rules for a whole shape. Each private method is one rule, and undoes one machine.

A reduction must be true: if its inputs can be made, its machine gives the subgoal. So a rule checks
with the decider that an input is stable and can be made, or the search would chase it in vain. For
`CuCuRuRu:SrSrSrSr`, the rules give:

    sure        stack     CuCuRuRu and SrSrSrSr
    shortcut    paint r   CuCuRuRu:SuSuSuSu, since a painter colours only the top layer
    shortcut    swap      the halves CuCu:SrSr and RuRu:SrSr, and the same on the other axis
"""

from collections.abc import Iterator
from itertools import pairwise

from shapex_solver.games.shapez2 import subgoals
from shapex_solver.games.shapez2.feasibility import without_slab
from shapex_solver.games.shapez2.reverse_rules import Materials, Reduction, as_half
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, height, trimmed, turned
from shapex_solver.games.shapez2.subgoals import Subgoal, cells_of, has_crystal, part_of, pattern_of


class ShapeRules:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        self._decider = materials.decider
        self._physics = materials.physics

    def sure_reductions(self, shape: Subgoal) -> Iterator[Reduction]:
        """Enough to lead down to the raw shapes, from any shape that can be made."""
        top = height(shape) - 1
        if has_crystal(shape):
            reductions = [*self._stacked(shape, top), *self._joined(shape)]
            yield from reductions or self._proved(shape)
            yield from self._filled(shape)
        elif top:
            yield from self._stacked(shape, top)
        else:
            yield from self._layer(shape)

    def shortcuts(self, shape: Subgoal) -> Iterator[Reduction]:
        """Further reductions, which are often shorter."""
        yield from self._pushed(shape)
        for level in range(1, height(shape) - 1):
            yield from self._stacked(shape, level)
        if height(shape) > 1:
            yield from self._stacked_on_pins(shape)
            yield from self._painted(shape)
            yield from () if has_crystal(shape) else self._joined(shape)
        elif not has_crystal(shape) and ORDINARY not in shape:
            for cell in dict.fromkeys(filter(None, shape)):
                yield from _side_by_side(shape, [each == cell for each in shape])

    def _layer(self, shape: Subgoal) -> Iterator[Reduction]:
        """The sure rules for one layer without crystal."""
        materials, half, positions = self._materials, self._physics.half, range(len(shape))
        if ORDINARY in shape:  # Decide what the scaffold is, best like a part beside it.
            for part in cells_of(shape, ORDINARY) or [materials.filler]:
                decided = tuple(part if cell == ORDINARY else cell for cell in shape)
                yield Reduction(shape, None, (decided,))
            return
        if set(shape) == {PIN}:
            yield from self._ring_of_pins(shape)
            return
        yield from self._painted(shape)
        yield from self._joined(shape)
        if "swap" not in materials.machines:
            for axis in range(half):
                yield from _side_by_side(shape, [0 <= at - axis < half for at in positions])
        # A part that comes only among others must be gathered, one at a time.
        first, *others = filter(None, shape)
        is_uniform = set(others) == {first} and (first,) * len(shape) not in materials.sources
        if is_uniform and any(first in source for source in materials.mixed_sources()):
            yield from _side_by_side(shape, [at == shape.index(first) for at in positions])

    def _ring_of_pins(self, shape: Subgoal) -> Iterator[Reduction]:
        """Push a layer off the top, turn the pins into crystal, and shatter it with a last push."""
        limit, width = self._physics.max_layers, len(shape)
        columns = [(PIN * count + ORDINARY)[:limit] for count in range(limit + 1)]
        block = (CRYSTAL * limit,) * width
        for before, after in pairwise(columns):
            yield Reduction((after,) * width, "pin_push", ((before,) * width,))
        yield Reduction(block, "crystal", ((PIN * limit,) * width,), self._materials.any_color)
        yield Reduction(shape, "pin_push", (block,))

    def _painted(self, shape: Subgoal) -> Iterator[Reduction]:
        """Unpaint the top layer, if all that can be painted there has one colour."""
        materials, top = self._materials, height(shape) - 1
        colors = {materials.paint_of(column[top]) for column in shape if column[top:]} - {None}
        if len(colors) == 1 and (color := colors.pop()) in materials.paints:
            bare = tuple(c[:top] + materials.unpainted(c[top]) if c[top:] else c for c in shape)
            if bare != shape:
                yield Reduction(shape, "paint", (bare,), color)

    def _joined(self, shape: Subgoal) -> Iterator[Reduction]:
        """Swap two good halves together, or cut a shape whose other half is empty."""
        half = self._physics.half
        for axis in self._decider.good_axes(pattern_of(shape)):
            upright = turned(shape, -axis)
            east, west = as_half(upright[:half]), turned(as_half(upright[half:]), half)
            if any(upright[:half]) and any(upright[half:]):
                yield Reduction(upright, "swap", (east, west))
            else:
                yield Reduction(upright, "cut", (east if any(upright[:half]) else west,))

    def _stacked(self, shape: Subgoal, level: int) -> Iterator[Reduction]:
        """Stack all from this level up on the rest. A crystal in the top would break."""
        bottom, top = trimmed([c[:level] for c in shape]), tuple([c[level:] for c in shape])
        if level and not has_crystal(top) and self._is_plain(bottom):
            yield Reduction(shape, "stack", (bottom, top))

    def _stacked_on_pins(self, shape: Subgoal) -> Iterator[Reduction]:
        """Lift off a layer's pins with all that they carry, for a pin pusher gives just that."""
        for level in range(height(shape) - 1):
            top = tuple(c[level:] if c[level : level + 1] == PIN else "" for c in shape)
            bottom = trimmed(c[:level] if up else c for c, up in zip(shape, top, strict=True))
            is_apart = height(top) > 1 and height(bottom) == level + 1 and not has_crystal(top)
            if is_apart and self._is_plain(bottom):
                yield Reduction(shape, "stack", (bottom, top))

    def _pushed(self, shape: Subgoal) -> Iterator[Reduction]:
        """Take away a lowest layer that has only pins."""
        parent = tuple([column[1:] for column in shape])
        if all(column[:1] in (PIN, GAP, "") for column in shape) and any(parent):
            is_undone = self._physics.pushed(pattern_of(parent)) == pattern_of(shape)
            if is_undone and self._is_plain(parent):
                yield Reduction(shape, "pin_push", (parent,))

    def _proved(self, shape: Subgoal) -> Iterator[Reduction]:
        """Where no plainer rule applies, follow the decider's proof."""
        proof = self._decider.proof(pattern_of(shape))
        if proof and proof.parent:
            columns = zip(proof.parent, shape, strict=True)
            parent = tuple(subgoals.colored_like(*pair, lift=1) for pair in columns)
            yield Reduction(shape, "pin_push", (parent,))
        elif proof:
            slab = tuple(column[-1] if at in proof.slab else "" for at, column in enumerate(shape))
            yield Reduction(shape, "stack", (without_slab(shape, proof.slab), slab))

    def _filled(self, shape: Subgoal) -> Iterator[Reduction]:
        """Take one colour of crystal out of a gapless block, for the generator to put back.

        The generator fills all gaps and pins. The crystals may go from any level up, and three
        levels are tried: the lowest that works, the top one with another colour, and the next.
        """
        cells = "".join(shape)
        if len(cells) < height(shape) * len(shape) or GAP in cells or PIN in cells:
            return
        crystals = cells_of(shape, CRYSTAL)
        for crystal in crystals or [CRYSTAL]:
            color = part.color if (part := part_of(crystal)) else self._materials.any_color
            if color not in self._materials.crystal_colors:
                continue
            others = [other for other in crystals if other != crystal]
            # With no other colour, neither `last` nor `last + 1` is a level.
            last = max((c.rfind(other) for c in shape for other in others), default=-2)
            # Crystal of any colour may stay, or go along with this colour.
            for removed in dict.fromkeys([crystal, crystal + CRYSTAL * (CRYSTAL in cells)]):
                rests = list(self._emptied(shape, removed))
                chosen = [rest for level, rest in rests if level in (rests[0][0], last, last + 1)]
                for rest in dict.fromkeys(chosen):
                    yield Reduction(shape, "crystal", (rest,), color)

    def _emptied(self, block: Subgoal, removed: str) -> Iterator[tuple[int, Subgoal]]:
        """The block without these crystals from each level up, where that can be made."""
        for level in range(height(block)):
            for hole in GAP, PIN:  # Pins, if with gaps something would fall.
                holes = str.maketrans(removed, hole * len(removed))
                rest = trimmed(column[:level] + column[level:].translate(holes) for column in block)
                if height(rest) == height(block) and self._physics.is_stable(pattern_of(rest)):
                    # Only the pins that carry something are needed.
                    for each in dict.fromkeys([rest, trimmed(c.rstrip(PIN) for c in rest)]):
                        is_lower = height(each) < height(block)
                        if each != block and not is_lower and self._is_plain(each):
                            yield level, each
                    break

    def _is_plain(self, shape: Subgoal) -> bool:
        return self._decider.is_plain(pattern_of(shape))


def _side_by_side(layer: Subgoal, chosen: list[bool]) -> Iterator[Reduction]:
    """Two sides of one layer, when stacked, both fall to the floor."""
    one = tuple(cell * is_chosen for cell, is_chosen in zip(layer, chosen, strict=True))
    other = tuple(cell * (not is_chosen) for cell, is_chosen in zip(layer, chosen, strict=True))
    if any(one) and any(other):
        yield Reduction(layer, "stack", (one, other))
