"""What the rules for shapes and those for halves have in common."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from shapex_solver.shapez2.decision import Decider
from shapex_solver.shapez2.physics import ORDINARY, height, turned
from shapex_solver.shapez2.wants import Want, cells_of, part_of, want_of
from shapex_solver.task import Task

UNPAINTABLE = "unpaintable"


class Way(NamedTuple):
    """A machine that makes a want from others. Without a machine, the one input is the want."""

    output: Want
    machine: str | None
    inputs: tuple[Want, ...]
    color: str | None = None

    def mirrored(self) -> "Way":
        inputs = tuple(want[::-1] for want in self.inputs)
        return self._replace(output=self.output[::-1], inputs=inputs)


class Means:
    """The sources and the paints, as the rules need them."""

    def __init__(self, task: Task, decider: Decider) -> None:
        self.decider = decider
        self.physics = decider.physics
        self.machines = task.toolset.known
        self.paints = task.toolset.paints
        self.crystal_colors = {color.letter for color in task.rules.colors if color.paint}
        self.sources = {
            want_of(task.workshop.shape(code)): wire for code, wire in task.ground.items()
        }
        self._paintable = {
            kind.letter for kind in task.rules.kinds if UNPAINTABLE not in kind.traits
        }
        self._bases = self._best_bases()
        target = "".join(want_of(task.workshop.shape(task.target)))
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

    def mixed_sources(self) -> Iterator[Want]:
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
