from collections.abc import Sequence

from shapex_core.errors import one_line


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in aligned columns."""
    cells = [list(map(one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
