"""The shapes that a stock or quad machine could turn into a goal, as regular expressions.

The exhaustive search asks this of every shape that it makes, and one match is quicker than running
the machines. Each machine adds alternatives to the expression, in which `..` is any cell. They may
accept too much, but to accept too little would make a claim of "shortest" false.

A *section* is the positions that a machine treats as one: a half for the cutter, the whole layer
for the painter, and a column for a quad machine.

>>> could_finish = last_input_filter(["CrCr----"], ["cut", "paint"], max_layers=4)
>>> [bool(could_finish(code)) for code in ("CrCrRuRu", "CuCu----", "--CrCr--", "CuCuCuCu")]
[True, True, True, False]
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from shapex_solver.engine.codes import EMPTY, code_of, only, parts_of, rows_of
from shapex_solver.engine.guesses import turned
from shapex_solver.games.shapez1.feasibility import WIDTH

FILTERED_MACHINES = frozenset({"cut", "rotate", "stack", "paint", "quad_cut", "quad_paint"})
"""The filter holds for these alone."""
_HALVES = range(2), range(2, 4)
_COLUMNS = [range(at, at + 1) for at in range(WIDTH)]


def last_input_filter(
    goals: Sequence[str], machines: Collection[str], max_layers: int
) -> Callable[[str], object]:
    """Accept at least the shapes that one of these machines can turn into a goal."""
    regexes = (regex for goal in goals for regex in _regexes(goal, machines, max_layers))
    return re.compile("|".join(regexes)).fullmatch


def _regexes(goal: str, machines: Collection[str], max_layers: int) -> Iterator[str]:
    """The stock machines are always allowed for. One that is missing only makes it accept more."""
    yield from turned(goal)
    yield from _uncut(goal, _HALVES)
    yield from _uncut(goal, _COLUMNS) if "quad_cut" in machines else ()
    yield _unpainted(goal, _COLUMNS if "quad_paint" in machines else [range(WIDTH)])
    yield from _unstacked(goal, max_layers)


def _uncut(goal: str, sections: Sequence[range]) -> Iterator[str]:
    """If the goal lies within a section, each layer has one of the goal's there, or is empty there.

    For `CrCr----`, that is `(?:(?:CrCr|----)....:?)+`.
    """
    rows = rows_of(goal)
    for section in sections:
        if only(rows, section) == goal:
            kept = ["".join(row[section.start : section.stop]) for row in rows]
            layers = "|".join([*kept, EMPTY * len(section)])
            yield f"(?:{'..' * section.start}(?:{layers}){'..' * (WIDTH - section.stop)}:?)+"


def _unpainted(goal: str, sections: Sequence[range]) -> str:
    """Each section that is of one colour may have had any. For `CrCr----`, that is `C.C.----`."""
    rows = rows_of(goal)
    painted = {
        at
        for section in sections
        if len({part[1] for part in parts_of(only(rows, section))} - {"-"}) == 1
        for at in section
    }
    return code_of(
        [f"{cell[0]}." if at in painted and cell != EMPTY else cell for at, cell in enumerate(row)]
        for row in rows
    )


def _unstacked(goal: str, max_layers: int) -> Iterator[str]:
    """Either input of the stacker shows in the goal, from some layer up.

    The input's first layer has that layer's parts or gaps, its second (if any) those of the next
    layer, and so on. This goes from the top down, with `rest` for all that may follow.
    """
    rows = rows_of(goal)
    rest = "(?::.*)?" if len(rows) == max_layers else ""  # Layers that were pushed off.
    for row in reversed(rows):
        regex = "".join(f"(?:{cell}|--)" for cell in row) + rest
        yield regex
        rest = f"(?::{regex})?"
