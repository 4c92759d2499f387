"""What the reverse rules for whole shapes and those for halves have in common.

A *reverse rule* takes a subgoal, and gives *reductions*: machines that would make it, with their
inputs as further subgoals. The rule for the painter reduces `CrCrCrCr` to "`paint r` on
`CuCuCuCu`". The *sure* rules are enough to reach the sources from any shape that can be made, and
*shortcuts* are the others, which may only make a recipe cheaper.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from shapex_solver.engine.attempt import Attempt
from shapex_solver.games.patches import UNPAINTABLE
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.rings import ORDINARY, Ring, height, turned
from shapex_solver.games.shapez2.subgoals import OPEN, Subgoal, cells_of, part_of, subgoal_of


class Reduction(NamedTuple):
    """A machine that makes a subgoal from others. Without one, the input itself will do."""

    output: Subgoal
    machine: str | None
    inputs: tuple[Subgoal, ...]
    color: str | None = None

    def mirrored(self) -> "Reduction":
        inputs = tuple(subgoal[::-1] for subgoal in self.inputs)
        return self._replace(output=self.output[::-1], inputs=inputs)


class Materials:
    """The sources and the paints, as the rules need them."""

    def __init__(self, attempt: Attempt, decider: Decider) -> None:
        self.decider = decider
        self.physics = decider.physics
        self.machines = attempt.toolset.known
        self.paints = attempt.toolset.paints
        self.crystal_colors = {color.letter for color in attempt.rules.colors if color.paint}
        shape, kinds = attempt.runner.shape, attempt.rules.kinds
        self.sources = {subgoal_of(shape(code)): wire for code, wire in attempt.ground.items()}
        self._paintable = {kind.letter for kind in kinds if UNPAINTABLE not in kind.traits}
        self._bases = self._best_bases()
        target = "".join(subgoal_of(shape(attempt.target)))
        common = Counter(self.unpainted(cell) for cell in target).most_common()
        at_hand = [*self._bases.values(), ORDINARY]
        self.filler = next((cell for cell, _ in common if cell in at_hand), at_hand[0])
        """The part to make scaffolds of: the target's commonest, so that work can be shared."""
        colors = [part.color for part in filter(None, map(part_of, target))]
        self.any_color = next((each for each in colors if each in self.paints), *self.paints[:1])
        """The colour of crystal whose colour does not matter."""

    def paint_of(self, cell: str) -> str | None:
        """The colour of a cell that a painter would change."""
        part = part_of(cell)
        return part.color if part and part.kind in self._paintable and part.color != "-" else None

    def unpainted(self, cell: str) -> str:
        """A source's part that a painter could turn into this one."""
        part = part_of(cell)
        return self._bases.get(part.kind, cell) if part and self.paint_of(cell) else cell

    def mixed_sources(self) -> Iterator[Subgoal]:
        """Each turn of the one-layer sources that are not all of one part."""
        for source in self.sources:
            if height(source) == 1 and len(set(source)) > 1:
                yield from (turned(source, turns) for turns in range(len(source)))

    def _best_bases(self) -> dict[str, str]:
        """For each kind, the part that is easiest to come by: from a plain layer, and unpainted."""
        bases: dict[str, str] = {}
        found = [
            ((height(source), len(set(source)), self.paint_of(cell) in self.paints), cell)
            for source in self.sources
            for cell in cells_of(source, ORDINARY)
        ]
        for _, cell in sorted(found, key=lambda pair: pair[0]):
            if part := part_of(cell):
                bases.setdefault(part.kind, cell)
        return bases


def as_half(columns: Ring) -> Subgoal:
    """The subgoal with these columns in the east, and anything in the west."""
    return columns + (OPEN,) * len(columns)
