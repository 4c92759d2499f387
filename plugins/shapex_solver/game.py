"""The extension point for all that the solver and the planner know of one game."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from shapex_core import Extension, Operation, Program

if TYPE_CHECKING:
    from shapex_solver.query import Query


class Game(Extension):
    """What is known of one game: its speeds, its proofs and its recipes.

    Offer an instance in `register_extensions`. `name` is the game's rule set, and rule sets that
    are derived from that one inherit the game. All else is optional, and a plan states no figure
    that is left out. A *belt* is as many items as one full belt carries.
    """

    title: str | None = None
    """What players call the game. The default is its name."""
    buildings_per_belt: Mapping[str, float] = {}
    """By machine: how many buildings it takes to run once for each item on a belt."""
    buildings_in_a_row: Mapping[tuple[str, str], int] = {}
    """By machine and operand, where one building is not enough: `{("rotate", "2"): 2}`."""
    extractors_per_belt: float | None = None
    """How many extractors fill a belt with a raw shape, or with a mined paint."""
    belt_speed: float = 2
    """The items a second on a belt. A `Building`'s speed is set against this."""
    upgrades: Mapping[str, Collection[str]] = {}
    """By name, what each speeds up: machines, `"belts"`, `"extractors"`, or `"*"` for all."""
    variants: Mapping[str, tuple[str, float, float]] = {}
    """By name, better buildings: the machine, the buildings for a belt, and the share of paint."""

    mined_paints: Collection[str] = ()
    """The colours that extractors give, if paint travels on belts, an item for each run."""
    litres_per_run: Mapping[str, int] = {}
    """By machine, if paint is a fluid. A machine that is not listed uses the least of these."""
    mixer: str | None = None
    """The machine that mixes paints. It must be in `buildings_per_belt`."""
    mixtures: Mapping[str, tuple[str, str]] = {}
    """For each colour that is mixed, its two ingredients. A colour comes before its ingredients."""

    def recognises(self, operation: Operation) -> bool:
        """Whether the proofs hold for this machine, although another plugin offers it."""
        return False

    def why_impossible(self, query: "Query") -> str | None:
        """Why no recipe makes any of the goals, if that is certain. None means "I cannot tell".

        The solver cannot check a proof, so it names the game beside the reason. It asks only if
        each of `query.machines` is the game's own: from the plugin that offers the game, or one
        that the game `recognises`. The proof must hold for `query.sources`, whatever they are.
        """
        return None

    def recipes(self, query: "Query") -> Iterable[Program]:
        """Programs that leave one of the goals in R100, the most promising first.

        The solver replays each, and one that makes something else is an error. One that needs
        other machines or sources than the query's is passed over. The solver then goes on to look
        for better recipes, so these need not be short.
        """
        return ()
