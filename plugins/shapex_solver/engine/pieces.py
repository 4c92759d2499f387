"""What one-input machines get out of the sources: the ground that planning comes down to."""

from collections.abc import Sequence

from shapex_solver.engine.codes import parts_of
from shapex_solver.engine.recipe import Recipe
from shapex_solver.engine.runner import Runner

_MAX_PIECES = 1000
_RECIPES_A_PIECE = 24


def cut_up(runner: Runner, sources: Sequence[str], *, painted: bool) -> dict[str, list[Recipe]]:
    """Each piece's shortest recipes. Painted pieces make for better plans, but are many more."""
    pieces: dict[str, list[Recipe]] = {source: [frozenset()] for source in sources}
    for step in runner.steps(()):
        pieces |= {
            code: [frozenset([step])] for code in step.outputs if code and code not in pieces
        }
    actions = [action for action in runner.actions.get(1, ()) if painted or not action.paints]
    pending = list(pieces)
    for code in pending:
        runner.budget.spend(6 * len(actions))
        for step in (runner.step(action, (code,)) for action in actions):
            for made in filter(None, step.outputs):
                known = pieces.setdefault(made, [])
                # Following machines that add parts would never end.
                grew = not known and len(parts_of(made)) > len(parts_of(code))
                if not known and not grew and len(pending) < _MAX_PIECES:
                    pending.append(made)
                if not known or len(known[0]) > len(pieces[code][0]):
                    known += [recipe | {step} for recipe in pieces[code]]
                    del known[_RECIPES_A_PIECE:]
    return pieces
