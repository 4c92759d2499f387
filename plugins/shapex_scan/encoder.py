"""Draws codes into a grid."""

from collections.abc import Iterable
from itertools import combinations

from shapex_core import InputError
from shapex_scan.barcode import CODE_UNITS, Barcode, spell


def encode(codes: Iterable[Barcode], height: int, width: int) -> list[str]:
    """Return `height` rows of `width` hexadecimal characters that scan as these codes."""
    if min(height, width) < 1:
        raise InputError(f"a grid cannot be {height} by {width}")
    codes = list(codes)
    for one, other in combinations(codes, 2):
        if _collide(one, other):
            raise InputError(f"{one} and {other} are too close to tell apart")
    rows = [0] * height
    for code in codes:
        if code.row + code.height > height or _end(code) > 4 * width:
            raise InputError(f"{code} does not fit in {height} rows of {4 * width} bits")
        bits = int(spell(code.digits, code.thickness), 2) << 4 * width - _end(code)
        for row in range(code.row, code.row + code.height):
            rows[row] |= bits
    return [f"{row:0{width}X}" for row in rows]


def _end(code: Barcode) -> int:
    return code.bit + CODE_UNITS * code.thickness


def _collide(one: Barcode, other: Barcode) -> bool:
    rows_apart = max(one.row - other.row - other.height, other.row - one.row - one.height)
    bits_apart = max(one.bit - _end(other), other.bit - _end(one))
    # Right above its twin, a code would scan as one taller code.
    twins = (one.digits, one.bit, one.thickness) == (other.digits, other.bit, other.thickness)
    return bits_apart < 1 and rows_apart < (1 if twins else 0)
