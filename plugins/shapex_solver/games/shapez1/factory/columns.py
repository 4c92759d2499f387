"""Shapes taken apart into their four columns, and put together again.

>>> split("CuRr----:--Sg----")
[('Cu', ''), ('Rr', 'Sg'), ('', ''), ('', '')]
>>> assemble([("Cu",), ("Rr", "Sg"), (), ()])
'CuRr----:--Sg----'
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from shapex_solver.engine.codes import EMPTY, code_of, columns_of

Column = tuple[str, ...]
"""From the bottom up, with "" for each gap."""


def split(code: str) -> list[Column]:
    return [tuple([cell * (cell != EMPTY) for cell in column]) for column in columns_of(code)]


def assemble(columns: Iterable[Column]) -> str:
    """Empty layers close up, and short columns end in gaps."""
    return code_of([cell or EMPTY for cell in row] for row in zip_longest(*columns))


def loose_levels(columns: Sequence[Column]) -> list[int]:
    """The layers that have no part directly on the layer below."""
    layers = enumerate(pairwise(zip(*columns, strict=True)), 1)
    return [level for level, pair in layers if not any(map(all, zip(*pair, strict=True)))]
