"""Proves that the machines of shapez 2 cannot make a shape, and says why in a player's words.

Each obstacle has conditions on the sources, since a source may bring in what no machine could make.
`Cu------:--Cu----` is unstable, and so impossible, unless some source is unstable too.
"""

from collections.abc import Collection, Iterable

from shapex_core import Shape
from shapex_solver.games.patches import UNPAINTABLE
from shapex_solver.games.reasons import POSITIONS, lacking_parts, missing_part
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.rings import CRYSTAL, GAP, ORDINARY, PIN, Ring
from shapex_solver.games.shapez2.subgoals import pattern_of, subgoal_of
from shapex_solver.query import Query

_NOUNS = {GAP: "gap", ORDINARY: "part", PIN: "pin", CRYSTAL: "crystal"}
_MAKERS = {PIN: "pin_push", CRYSTAL: "crystal"}


def obstacle(query: Query, decider: Decider, paints: Collection[str]) -> str | None:
    """A fault of the pattern comes first, for no further source would mend it."""
    target = query.goals[0]
    sources = [pattern_of(subgoal_of(source)) for source in query.sources]
    return (
        _unstable(target, sources, decider)
        or _unbuildable(target, sources, decider)
        or _missing(query, paints)
    )


def are_plain(sources: Iterable[Ring]) -> bool:
    """Layers of ordinary parts can be made from a raw one, so they allow no other patterns."""
    return all(set(pattern_of(source)) <= {ORDINARY, ""} for source in sources)


def _unstable(target: Shape, sources: list[Ring], decider: Decider) -> str | None:
    """From stable shapes, every machine gives stable ones."""
    pattern = pattern_of(subgoal_of(target))
    if all(map(decider.physics.is_stable, sources)):
        for level, position in decider.physics.unheld(pattern):
            part = f"the {_NOUNS[pattern[position][level]]} {target.cell(level, position)}"
            place = f"layer {level + 1} {POSITIONS[target.width][position]}"
            return f"{part} in {place} would fall, for nothing holds it"
    return None


def _unbuildable(target: Shape, sources: list[Ring], decider: Decider) -> str | None:
    pattern = pattern_of(subgoal_of(target))
    if not (decider.has_all_columns and are_plain(sources)) or decider.proof(pattern):
        return None
    names = POSITIONS[target.width]
    for name, column in zip(names, pattern, strict=True):
        if column not in decider.columns:
            cells = ", ".join(_NOUNS[cell] for cell in column)
            return (
                f"its {name} column (from the floor up: {cells}) cannot be built, whatever stands "
                "beside it, because crystal fills every gap when it forms and breaks if it falls"
            )
    if not decider.is_exact:
        return None
    falls = [_first_to_fall(pattern, axis, decider) for axis in range(decider.physics.half)]
    return (
        "its crystals cannot be stacked on, so it would have to be swapped together from halves; "
        f"but {falls[0]} in an east or west half alone, {falls[1]} in a north or south half, "
        "and neither stacking parts later nor pushing a layer off the top avoids that"
    )


def _first_to_fall(pattern: Ring, axis: int, decider: Decider) -> str:
    width, half = len(pattern), decider.physics.half
    halves = (
        tuple(column * ((at - start) % width < half) for at, column in enumerate(pattern))
        for start in (axis, axis + half)
    )
    level, position = min(cell for each in halves for cell in decider.physics.unheld(each))
    noun = _NOUNS[pattern[position][level]]
    return f"the {noun} in layer {level + 1} {POSITIONS[width][position]} would fall"


def _missing(query: Query, paints: Collection[str]) -> str | None:
    lacking = lacking_parts(query)
    kinds = [kind for kind in query.rules.kinds if kind.letter not in _MAKERS]
    fixed = {kind.letter for kind in kinds if UNPAINTABLE in kind.traits}
    if traded := [part for part in lacking if part[0] in fixed]:
        options = " ".join(f"--also {part * query.rules.width}" for part in traded)
        return (
            f"no source has {' or '.join(traded)}, and no machine makes or paints such a part "
            f"(add {options})"
        )
    for part in lacking:
        if (maker := _MAKERS.get(part[0])) and maker not in query.machines:
            return f"no source has the {_NOUNS[part[0]]} {part}, and only {maker} makes one"
    return missing_part(query, [kind.letter for kind in kinds], paints)
