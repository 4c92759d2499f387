"""Bytes in, clean lines out: the one place that knows how people save files."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from json import detect_encoding
from typing import IO

from shapex_core.errors import InputError

_CHUNK_BYTES = 1 << 17
_LONGEST_MARK = 4
_CTRL_Z = "\x1a"
# One character for one, so that columns hold. NFKC would go too far: it turns "²" into "2".
_TO_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], 0x20),
}
# str.split() would take these for spaces, and some editors show them as line breaks.
_FALSE_BREAKS = "\0\v\f\x1c\x1d\x1e\x1f\x85\u2028\u2029"
_NEEDS_CLEANING = ["#", _CTRL_Z, *filter(str.isascii, _FALSE_BREAKS)]
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc"
_SAVE_AS_UTF8 = "save the file as UTF-8"


def decode(stream: IO[bytes]) -> Iterator[str]:
    """Yield a stream's text in pieces. Bad bytes become U+FFFD, so that they get a line number."""
    read = getattr(stream, "read1", stream.read)
    chunks = iter(lambda: read(_CHUNK_BYTES), b"")
    head = b""
    while len(head) < _LONGEST_MARK and (chunk := next(chunks, b"")):
        head += chunk
    decoder = codecs.getincrementaldecoder(detect_encoding(head))(errors="replace")
    # Windows' `copy` ends a file with Ctrl-Z, which is one byte even after wide characters.
    held = ""
    for chunk in chain([head], chunks):
        text = held + decoder.decode(chunk)
        held = _CTRL_Z if text.endswith(_CTRL_Z) else ""
        yield text.removesuffix(held)
    undecoded, _ = decoder.getstate()
    if undecoded != _CTRL_Z.encode():
        yield decoder.decode(b"", final=True)


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16 or UTF-32; or raise `InputError`.

    Line ends stay as they are. A byte order mark and a final Ctrl-Z are dropped.
    """
    try:
        with open(path, "rb") as file:
            return "".join(decode(file))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source=os.fspath(path)) from error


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
        return f"a zero byte: this is not text ({_SAVE_AS_UTF8})"
    if character == "\ufffd":
        return f"these bytes are neither UTF-8 nor UTF-16 text ({_SAVE_AS_UTF8})"
    if character in _DASHES:
        return f"{character!r} is a typographic dash (type '-', and '--' for an empty quadrant)"
    return f"unexpected character {character!r} (U+{ord(character):04X}; delete or retype it)"
