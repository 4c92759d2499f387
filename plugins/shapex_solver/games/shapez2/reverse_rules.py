"""What the rules for shapes and those for halves have in common."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from shapex_solver.engine.attempt import Attempt
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.pattern_physics import ORDINARY, height, turned
from shapex_solver.games.shapez2.subgoals import Subgoal, cells_of, part_of, subgoal_of

UNPAINTABLE = "unpaintable"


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
        self.sources = {
            subgoal_of(attempt.runner.shape(code)): wire for code, wire in attempt.ground.items()
        }
        self._paintable = {
            kind.letter for kind in attempt.rules.kinds if UNPAINTABLE not in kind.traits
        }
        self._bases = self._best_bases()
        target = "".join(subgoal_of(attempt.runner.shape(attempt.target)))
        common = Counter(self.unpainted(cell) for cell in target).most_common()
        at_hand = [*self._bases.values(), ORDINARY]
        self.filler = next((cell for cell, _ in common if cell in at_hand), at_hand[0])
        """The part to make scaffolds of."""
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
        found = [(source, cell) for source in self.sources for cell in cells_of(source, ORDINARY)]
        found.sort(
            key=lambda each: (
                height(each[0]),
                len(set(each[0])),
                self.paint_of(each[1]) in self.paints,
            )
        )
        for _, cell in found:
            if part := part_of(cell):
                bases.setdefault(part.kind, cell)
        return bases
