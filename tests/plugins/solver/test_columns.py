"""Proves that the table of columns is complete for any width, and so for hex too.

This follows one column, and lets its neighbours do whatever would suit it. So it reaches every
column that the machines can make, and it reaches none beyond the table.
"""

import re
from itertools import product

import pytest

from shapex_solver.games.shapez2.columns import column_table


def changes(column, limit):
    """A pin above a gap is on its way down, and no machine takes the shape until it has landed."""
    for run in re.finditer("c+", column):  # Crystals that touch shatter together, and never fall.
        yield column[: run.start()] + "-" * len(run[0]) + column[run.end() :]
    for fall in re.finditer("-([SP])", column):
        yield column[: fall.start()] + fall[1] + "-" + column[fall.end() :]
    if "-P" not in column:
        yield from (column.ljust(level, "-") + "S" for level in range(len(column), limit))
        yield (column + "P")[:limit]
        pushed = ("-" if column[:1] in "-" else "P") + column
        yield pushed if len(pushed) <= limit else pushed[:-1].rstrip("c" * (pushed[-1] == "c"))


@pytest.mark.parametrize(("width", "limit"), [*product([4, 6], [3, 4, 5])])
def test_no_neighbours_give_a_further_column(width, limit):
    # The crystal generator leaves no gap and no pin.
    found = ["".join(word) for size in range(limit + 1) for word in product("Sc", repeat=size)]
    for column in found:
        found += {each.rstrip("-") for each in changes(column, limit)}.difference(found)
    assert {each for each in found if "-P" not in each} == column_table(width, limit).keys()
