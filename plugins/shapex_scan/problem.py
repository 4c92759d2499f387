"""The input and the answer of the code-scan problem."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from shapex_core import InputError, Source
from shapex_scan.barcode import Barcode, digit_sum
from shapex_scan.scanner import find_codes

_MOST_CASES = 1_000_000
_STRICT_HEIGHTS = range(5, 101)


def read_grids(source: Source) -> Iterator[Iterator[Barcode]]:
    """Yield each grid's codes. Use up one grid before asking for the next."""
    header, text = source.next_line("the count of cases")
    lowest = 1 if source.strict else 0
    cases = source.integer(text.strip(), "the count of cases", header, lowest, _MOST_CASES)
    for case in range(1, cases + 1):
        yield _read_grid(source, case)
    source.expect_end(f"the last row of the cases that line {header} announces")


def answer(codes: Iterable[Barcode], *, count_repeats: bool) -> int:
    """The sum of the digits of the valid codes."""
    valid = (code.digits for code in codes if code.valid)
    return sum(map(digit_sum, valid if count_repeats else set(valid)))


def _read_grid(source: Source, case: int) -> Iterator[Barcode]:
    expected = f"the height and width of grid {case}"
    header, text = source.next_line(expected)
    if len(words := text.split()) != 2:
        raise source.error(
            f"expected {expected}, not {text!r:.40} (check the counts above)", header
        )
    scale = 1 if source.strict else 1000
    height = source.integer(words[0], "the height", header, 1, 2000 * scale)
    width = source.integer(words[1], "the width", header, 1, 500 * scale)

    # Asking for the last row by itself is what notices a grid that is cut short.
    last_row = map(source.next_line, [f"more of the {height:,} rows that line {header} announces"])
    rows = chain(islice(source, height - 1), last_row)
    try:
        for code, line in find_codes(rows, width):
            if source.strict and code.height not in _STRICT_HEIGHTS:
                message = f"code {code.digits} is {code.height} high; --strict allows 5 to 100 rows"
                raise source.error(message, line, code.bit // 4 + 1)
            yield code
    except InputError as error:
        error.at(source.name)
        raise
