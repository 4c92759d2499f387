"""Finds the codes in a grid, a row at a time."""

import re
from binascii import unhexlify
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from shapex_core import InputError
from shapex_scan.barcode import BARS, CODE_UNITS, DIGIT_UNITS, Barcode, spell

_DIGITS = {bars: digit for digit, bars in BARS.items()}
_DIGIT = re.compile("." * DIGIT_UNITS)


class _Sighting(NamedTuple):
    """A code that goes on down the grid. `mask` covers it in a row's bits, and `bars` spell it."""

    mask: int
    bars: int
    digits: str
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
    sightings: list[_Sighting] = []
    previous = None
    row = -1
    for row, (line, text) in enumerate(lines):
        if text == previous:
            continue
        previous = text
        width = len(text.lstrip()) if width is None else width
        bits = unexplained = _parse_row(text, width, line)
        continuing = []
        for sighting in sightings:
            if bits & sighting.mask == sighting.bars:
                continuing.append(sighting)
                unexplained ^= sighting.bars
            else:
                yield _ended(sighting, row, width)
        sightings = continuing
        while unexplained:
            # Read from the right, where a code's edge is a 1 and so shows.
            margin = _trailing_zeros(unexplained)
            if not (found := _decode(bits >> margin, 4 * width - margin)):
                message = "the marks that end here are not a whole code of eight digits"
                raise InputError(message, line=line, column=len(text) - margin // 4)
            digits, mask = found
            sightings.append(_Sighting(mask << margin, bits & mask << margin, digits, row, line))
            unexplained ^= sightings[-1].bars
    yield from (_ended(sighting, row + 1, width or 0) for sighting in sightings)


def _ended(sighting: _Sighting, row: int, width: int) -> tuple[Barcode, int]:
    mask, _, digits, top, line = sighting
    start, thickness = 4 * width - mask.bit_length(), mask.bit_count() // CODE_UNITS
    return Barcode(digits, top, start, thickness, row - top), line


def _parse_row(text: str, width: int, line: int) -> int:
    digits = text.lstrip()
    if len(digits) == width:
        # Unlike int() and bytes.fromhex(), this lets no "0x", "_" or space through.
        with suppress(ValueError):
            return int.from_bytes(unhexlify("0" + digits if width % 2 else digits))
    indent = len(text) - len(digits)
    if stray := re.search("[^0-9A-Fa-f]", digits):
        message, at = f"{stray[0]!r} is not a hexadecimal digit", stray.start()
    else:
        message = f"the row has {len(digits):,} characters, but the grid is {width:,} wide"
        at = min(len(digits), width)
    raise InputError(message, line=line, column=indent + at + 1)


def _decode(bits: int, room: int) -> tuple[str, int] | None:
    """The digits and the mask of a code that ends on the lowest bit, and fits in `room` bits."""
    # The shortest of a digit's last three runs is always one unit.
    last = _trailing_zeros(~bits)
    gap = _trailing_zeros(bits >> last)
    thickness = min(last, gap, _trailing_zeros(~bits >> last + gap))
    length = CODE_UNITS * thickness
    if not 0 < length <= room:
        return None
    mask = (1 << length) - 1
    bars = f"{bits & mask:0{length}b}"
    digits = "".join([_DIGITS.get(units, "") for units in _DIGIT.findall(bars[::thickness])])
    return (digits, mask) if spell(digits, thickness) == bars else None


def _trailing_zeros(bits: int) -> int:
    return max(0, (bits & -bits).bit_length() - 1)
