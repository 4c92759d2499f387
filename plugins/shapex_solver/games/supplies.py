"""Proves that a part of the target cannot be had, because no source and no machine gives it."""

from collections.abc import Collection

from shapex_solver.engine.attempt import Attempt
from shapex_solver.engine.codes import parts_of


def missing_paintable(attempt: Attempt, kinds: Collection[str], can_paint: bool) -> str | None:
    """For parts of these kinds, which machines only move, destroy or paint."""
    available = {part for source in attempt.ground for part in parts_of(source)}
    kind_names = {kind.letter: kind.name for kind in attempt.rules.kinds}
    color_names = {color.letter: color.name for color in attempt.rules.colors}
    for part in parts_of(attempt.target):
        kind, color = part[0], part[1]
        if kind not in kinds or part in available:
            continue
        if all(other[0] != kind for other in available):
            return (
                f"no source has a {kind_names[kind]} ({kind}), and no machine changes a part's kind"
            )
        lack = f"no source has the {color_names[color]} {kind_names[kind]} ({part})"
        if color not in attempt.toolset.paints:
            return f"{lack}, and {color!r} is no paint"
        if not can_paint:
            return f"{lack}, and there is no painter"
    return None
