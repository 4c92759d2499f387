"""Bytes in, clean lines out: the one place that knows how people save files."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from shapex_core.errors import InputError

_CHUNK_BYTES = 1 << 17
_CTRL_Z = b"\x1a"
# The first mark that fits decides: UTF-32's begins like UTF-16's, and the empty one fits any file.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"": "utf-8",
}
# One character for one, so that columns hold. NFKC would go too far: it turns "²" into "2".
_TO_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], 0x20),
}
# str.split() would take these for spaces, and some editors show them as line breaks.
_FALSE_BREAKS = "\0\v\f\x1c\x1d\x1e\x1f\x85\u2028\u2029"
_NEEDS_CLEANING = ["#", _CTRL_Z.decode(), *filter(str.isascii, _FALSE_BREAKS)]
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc"
_SAVE_AS_UTF8 = "save the file as UTF-8"


def decode(stream: IO[bytes]) -> Iterator[str]:
    """Yield a stream's text in pieces. Bad bytes become U+FFFD, so that they get a line number."""
    read = getattr(stream, "read1", stream.read)
    chunks = iter(lambda: read(_CHUNK_BYTES), b"")
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= len(codecs.BOM_UTF32):
            break
    mark = next(filter(head.startswith, _MARKS))
    decoder = codecs.getincrementaldecoder(_MARKS[mark])(errors="replace")
    held = b""
    for chunk in chain([head.removeprefix(mark)], chunks):
        chunk = held + chunk
        held = _CTRL_Z if chunk.endswith(_CTRL_Z) else b""
        yield decoder.decode(chunk.removesuffix(held))
    # Windows' `copy` ends a file with that byte, unless here it is part of a wide character.
    is_pending, _ = decoder.getstate()
    yield decoder.decode(held if is_pending else b"", final=True)


def split_lines(pieces: Iterable[str], longest: int) -> Iterator[tuple[int, list[str], str]]:
    """Yield runs of whole lines: the first one's number, the lines, and a text that has them."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number = 1
    unfinished = ""
    for piece in chain(pieces, ["\n"]):
        text = unfinished + newlines.decode(piece)
        lines = text.split("\n")
        if len(text) > longest:
            for offset, line in enumerate(lines):
                if len(line) > longest:
                    message = f"the line is longer than the limit of {longest:,} characters"
                    raise InputError(message, line=number + offset)
        unfinished = lines.pop()
        if lines:
            yield number, lines, text
            number += len(lines)


def needs_cleaning(text: str) -> bool:
    return not text.isascii() or any(mark in text for mark in _NEEDS_CLEANING)


def clean_line(line: str, number: int, *, exact: bool) -> str:
    """Drop a line's comment and, unless `exact`, respell wide characters. Refuse the rest."""
    if not exact and not line.isascii():
        line = line.translate(_TO_ASCII)
    content = line.partition("#")[0]
    if stray := re.search(f"[{_FALSE_BREAKS}]", line) or re.search(r"[^\t -~]", content):
        raise InputError(_explain(stray[0]), line=number, column=stray.start() + 1)
    return content


def check_plain_layout(line: str, number: int) -> None:
    """Refuse what a contest's own input would never hold."""
    if stray := re.search(r"^ |(?<= ) |#|[^ -~]", line):
        raise InputError(
            f"--strict allows only words and single spaces, not this {stray[0]!r}",
            line=number,
            column=stray.start() + 1,
        )


def _explain(character: str) -> str:
    if character == "\0":
        return f"a zero byte: this is not text, or is UTF-16 without its mark ({_SAVE_AS_UTF8})"
    if character == "\ufffd":
        return f"these bytes are neither UTF-8 nor UTF-16 text ({_SAVE_AS_UTF8})"
    if character in _DASHES:
        return f"{character!r} is a typographic dash (type '-', and '--' for an empty quadrant)"
    return f"unexpected character {character!r} (U+{ord(character):04X}; delete or retype it)"
