"""The shapes that a stock or quad machine could turn into a goal, as regular expressions."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from shapex_solver.engine.codes import EMPTY, code_of, columns, parts_of, rows_of
from shapex_solver.engine.guesses import turned
from shapex_solver.games.shapez1.feasibility import MAX_LAYERS, WIDTH

_HALVES = range(2), range(2, 4)
_COLUMNS = [range(at, at + 1) for at in range(WIDTH)]


def last_input_filter(goals: Sequence[str], machines: Collection[str]) -> Callable[[str], object]:
    """Accept at least the shapes that one of these machines can turn into a goal."""
    return re.compile("|".join(form for goal in goals for form in _forms(goal, machines))).fullmatch


def _forms(goal: str, machines: Collection[str]) -> Iterator[str]:
    yield from turned(goal)
    yield from _uncut(goal, _HALVES)
    yield from _uncut(goal, _COLUMNS) if "quad_cut" in machines else ()
    yield _unpainted(goal, _COLUMNS if "quad_paint" in machines else [range(WIDTH)])
    yield from _unstacked(goal)


def _uncut(goal: str, pieces: Sequence[range]) -> Iterator[str]:
    rows = rows_of(goal)
    for piece in pieces:
        if columns(rows, piece) == goal:
            kept = ["".join(row[piece.start : piece.stop]) for row in rows]
            layers = "|".join([*kept, EMPTY * len(piece)])
            yield f"(?:{'..' * piece.start}(?:{layers}){'..' * (WIDTH - piece.stop)}:?)+"


def _unpainted(goal: str, sections: Sequence[range]) -> str:
    """Each section that is of one colour may have had any."""
    rows = rows_of(goal)
    painted = {
        at
        for section in sections
        if len({part[1] for part in parts_of(columns(rows, section))} - {"-"}) == 1
        for at in section
    }
    return code_of(
        [f"{cell[0]}." if at in painted and cell != EMPTY else cell for at, cell in enumerate(row)]
        for row in rows
    )


def _unstacked(goal: str) -> Iterator[str]:
    """Either input of the stacker shows in the goal from some layer up, as far as that is kept."""
    rows = rows_of(goal)
    rest = "(?::.*)?" if len(rows) == MAX_LAYERS else ""
    for row in reversed(rows):
        form = "".join(f"(?:{cell}|--)" for cell in row) + rest
        yield form
        rest = f"(?::{form})?"
