"""The shapes that a stock or quad machine could turn into a goal, as regular expressions.

The exhaustive search asks this of every shape that it makes, and one match is quicker than running
the machines. Each machine adds *forms*, in which `..` is any cell. A form may accept too much, but
one that accepts too little would make a claim of "shortest" false.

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
    forms = (form for goal in goals for form in _forms(goal, machines, max_layers))
    return re.compile("|".join(forms)).fullmatch


def _forms(goal: str, machines: Collection[str], max_layers: int) -> Iterator[str]:
    yield from turned(goal)
    yield from _uncut(goal, _HALVES)
    yield from _uncut(goal, _COLUMNS) if "quad_cut" in machines else ()
    yield _unpainted(goal, _COLUMNS if "quad_paint" in machines else [range(WIDTH)])
    yield from _unstacked(goal, max_layers)


def _uncut(goal: str, pieces: Sequence[range]) -> Iterator[str]:
    """If the goal fits a piece: layers that have one of the goal's there, or nothing."""
    rows = rows_of(goal)
    for piece in pieces:
        if only(rows, piece) == goal:
            kept = ["".join(row[piece.start : piece.stop]) for row in rows]
            layers = "|".join([*kept, EMPTY * len(piece)])
            yield f"(?:{'..' * piece.start}(?:{layers}){'..' * (WIDTH - piece.stop)}:?)+"


def _unpainted(goal: str, sections: Sequence[range]) -> str:
    """Each section that is of one colour may have had any."""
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
    """Either input of the stacker shows in the goal from some layer up, as far as that is kept."""
    rows = rows_of(goal)
    rest = "(?::.*)?" if len(rows) == max_layers else ""  # Layers that were pushed off.
    for row in reversed(rows):
        form = "".join(f"(?:{cell}|--)" for cell in row) + rest
        yield form
        rest = f"(?::{form})?"
