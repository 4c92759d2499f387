"""Finds the codes in a grid, a row at a time."""

import re
from binascii import unhexlify
from collections.abc import Iterable, Iterator
from string import hexdigits
from typing import NamedTuple

from shapex_core import InputError
from shapex_scan.barcode import BARS, CODE_UNITS, DIGIT_UNITS, Barcode, spell

_DIGITS = {bars: digit for digit, bars in BARS.items()}
_DIGIT = re.compile("." * DIGIT_UNITS)


class _Sighting(NamedTuple):
    """A code that goes on down the grid."""

    digits: str
    bits: str
    start: int
    row: int
    line: int


def scan(rows: Iterable[str]) -> list[Barcode]:
    """Return the codes in rows of hexadecimal characters, from the top left.

    Anything that is not a code raises an `InputError` whose line is the row, counted from 1.
    """
    if isinstance(rows, str):
        raise InputError("scan takes a list of rows, not one string")
    return in_reading_order(code for code, _ in find_codes(enumerate(rows, 1)))


def in_reading_order(codes: Iterable[Barcode]) -> list[Barcode]:
    return sorted(codes, key=lambda code: (code.row, code.bit))


def find_codes(
    lines: Iterable[tuple[int, str]], width: int | None = None
) -> Iterator[tuple[Barcode, int]]:
    """Yield each code as it ends, with the line on which it began."""
    above: dict[int, _Sighting] = {}
    previous = None
    row = -1
    for row, (line, text) in enumerate(lines):
        if text == previous:
            continue
        previous = text
        digits = text.lstrip(" \t")
        width = len(digits) if width is None else width
        try:
            current = _read_row(_bits(digits, width), above, row, line)
        except InputError as error:
            indent = len(text) - len(digits)
            column = error.column and error.column + indent
            raise InputError(error.message, line=line, column=column) from None
        for end, sighting in above.items():
            if current.get(end) is not sighting:
                yield _ended(sighting, row)
        above = current
    yield from (_ended(sighting, row + 1) for sighting in above.values())


def _ended(sighting: _Sighting, row: int) -> tuple[Barcode, int]:
    digits, bits, start, top, line = sighting
    return Barcode(digits, top, start, len(bits) // CODE_UNITS, row - top), line


def _bits(digits: str, width: int) -> str:
    try:
        # Unlike int() and bytes.fromhex(), this lets no "0x", "_" or space through.
        value = int.from_bytes(unhexlify("0" * (len(digits) % 2) + digits))
    except ValueError:
        at = len(digits) - len(digits.lstrip(hexdigits))
        raise InputError(f"{digits[at]!r} is not a hexadecimal digit", column=at + 1) from None
    if len(digits) != width:
        raise InputError(
            f"the row has {len(digits):,} characters, but the grid is {width:,} wide",
            column=min(len(digits), width) + 1,
        )
    return f"{value:b}".zfill(4 * width)


def _read_row(bits: str, above: dict[int, _Sighting], row: int, line: int) -> dict[int, _Sighting]:
    """Key each code by its end. Read from the right, where a code's edge is a 1 and so shows."""
    found = {}
    start = len(bits)
    while end := bits.rfind("1", 0, start) + 1:
        sighting = above.get(end)
        if sighting is None or not bits.endswith(sighting.bits, 0, end):
            digits, start = _decode(bits, end)
            sighting = _Sighting(digits, bits[start:end], start, row, line)
        found[end] = sighting
        start = sighting.start
    return found


def _decode(bits: str, end: int) -> tuple[str, int]:
    """Return the digits and the start of the code that ends here."""
    # The shortest of a digit's last three runs is always one unit.
    third = bits.rfind("0", 0, end) + 1
    second = bits.rfind("1", 0, third) + 1
    first = bits.rfind("0", 0, second) + 1
    thickness = min(end - third, third - second, second - first)
    start = end - CODE_UNITS * thickness
    if thickness and start >= 0:
        digits = "".join(
            [_DIGITS.get(bars, "") for bars in _DIGIT.findall(bits[start:end:thickness])]
        )
        if spell(digits, thickness) == bits[start:end]:
            return digits, start
    raise InputError(
        "the marks that end here are not a whole code of eight digits", column=(end + 3) // 4
    )
