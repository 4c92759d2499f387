"""The two forward searches, which prepare the ground that the backward search comes down to.

A *piece* is what one-input machines get out of a source. From `CuCuCuCu`, a cut gives the piece
`CuCu----`, a turn of that gives `--CuCu--`, and another cut gives `--Cu----`.

A *seed* has a kind that no source has, and comes from the sources in one step of a custom machine.
If a press turns `CuCuCuCu` into the leaves `LuLuLuLu`, that seed then serves as a further source.
"""

from collections.abc import Sequence
from itertools import chain, product

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import EMPTY, kinds_of, parts_of
from shapex_solver.engine.recipe import Recipe, Wire, WiredStep
from shapex_solver.engine.runner import Runner

# Each of these trades the time of every later search against the choices that it has.
_MOST_PIECES = 1000
_RECIPES_OF_A_PIECE = 24
_SEEDS_OF_A_KIND = 4
_WORK_OF_AN_ACTION = 6


def cut_up(runner: Runner, sources: Sequence[str], *, painted: bool) -> dict[str, list[Recipe]]:
    """Each piece's shortest recipes, breadth first. Painted pieces help, but are many more."""
    pieces: dict[str, list[Recipe]] = {source: [frozenset()] for source in sources}
    for step in runner.steps(()):  # Machines that make a shape from nothing.
        for made in filter(None, step.outputs):
            pieces.setdefault(made, [frozenset([step])])
    actions = [action for action in runner.actions.get(1, ()) if painted or not action.paints]
    pending = list(pieces)
    for code in pending:
        runner.budget.spend(_WORK_OF_AN_ACTION * len(actions))
        for step in (runner.step(action, (code,)) for action in actions):
            for made in filter(None, step.outputs):
                recipes = pieces.setdefault(made, [])
                # Following machines that add parts would never end.
                is_new_piece = not recipes and len(parts_of(made)) <= len(parts_of(code))
                if is_new_piece and len(pending) < _MOST_PIECES:
                    pending.append(made)
                # One step more than `code` needs is as short as the recipes that it has.
                if not recipes or len(recipes[0]) > len(pieces[code][0]):
                    recipes += [recipe | {step} for recipe in pieces[code]]
                    del recipes[_RECIPES_OF_A_PIECE:]
    return pieces


def sow_seeds(attempt: Attempt) -> None:
    """Add to the ground a few seeds for each kind that the target has and the sources lack."""
    if not (lacking := kinds_of(attempt.target) - kinds_of(*attempt.ground)):
        return
    runner, wanted = attempt.runner, set(parts_of(attempt.target))

    def flaws(seed: Wire) -> tuple[int, int, bool]:
        """Best is one full layer of one part, which is unpainted or painted as wanted."""
        parts = set(parts_of(seed.code))
        is_awkward = any(part not in wanted and part[1] in attempt.toolset.paints for part in parts)
        return seed.code.count(":") + seed.code.count(EMPTY), len(parts), is_awkward

    made: dict[str, Wire] = {}
    for action in chain.from_iterable(runner.actions.values()):
        if action.machine not in attempt.toolset.known:
            for inputs in product(attempt.ground, repeat=len(action.places)):
                for wire in WiredStep(runner.step(action, inputs), (*map(Wire, inputs),)).outputs:
                    made.setdefault(wire.code, wire)
    ranked = sorted(made.values(), key=flaws)
    for kind in sorted(lacking):
        seeds = [seed for seed in ranked if kind in kinds_of(seed.code)]
        attempt.ground |= {seed.code: seed for seed in seeds[:_SEEDS_OF_A_KIND]}
