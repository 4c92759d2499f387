"""The parts of "impossible" that both games share."""

from collections.abc import Collection

from shapex_solver.engine.codes import parts_of
from shapex_solver.query import Query

POSITIONS = {4: ["NE", "SE", "SW", "NW"], 6: ["NE", "E", "SE", "SW", "W", "NW"]}
"""By the width of the shape."""


def lacking_parts(query: Query) -> list[str]:
    """The target's parts that no source has."""
    available = {part for source in query.sources for part in parts_of(str(source))}
    return [part for part in dict.fromkeys(parts_of(str(query.goals[0]))) if part not in available]


def missing_part(query: Query, kinds: Collection[str], paints: Collection[str]) -> str | None:
    """Why a part of one of these kinds cannot be had, since machines only move or paint them."""
    kind_names = {kind.letter: kind.name for kind in query.rules.kinds}
    color_names = {color.letter: color.name for color in query.rules.colors}
    available = {part[0] for source in query.sources for part in parts_of(str(source))}
    for kind, color in (tuple(part) for part in lacking_parts(query) if part[0] in kinds):
        name = kind_names[kind]
        if kind not in available:
            return f"no source has a {name} ({kind}), and no machine changes a part's kind"
        lack = f"no source has the {color_names[color]} {name} ({kind}{color})"
        if color not in paints:
            return f"{lack}, and {color!r} is no paint"
        if query.machines.keys().isdisjoint({"paint", "quad_paint"}):
            return f"{lack}, and there is no painter"
    return None
