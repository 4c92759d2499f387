"""Splits a stream into messages: one a line, or each after a Content-Length header."""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from shapex_bridge.protocol import MAX_MESSAGE_BYTES

Frame = Callable[[bytes], bytes]
_HEADER = re.compile(rb"content-(length|type)[ \t]*:", re.IGNORECASE)
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*([0-9]{1,18})[ \t]*", re.IGNORECASE)


def messages(stream: BinaryIO) -> Iterator[tuple[bytes, Frame]]:
    """Yield each message, and how to frame its answer.

    Of a message that is too long, this keeps just enough to show that.
    """
    while (line := _line(stream)) is not None:
        if _HEADER.match(line):
            yield _after_headers(line, stream), _with_header
        elif line and not line.isspace():
            yield line, _as_line


def _line(stream: BinaryIO) -> bytes | None:
    limit = MAX_MESSAGE_BYTES + len(b"\r\n")
    line = stream.readline(limit)
    if len(line) == limit and not line.endswith(b"\n"):
        while (rest := stream.readline(limit)) and not rest.endswith(b"\n"):
            pass
        return line
    return line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n") if line else None


def _after_headers(first: bytes, stream: BinaryIO) -> bytes:
    """With no usable length the message is empty, which the client is told is not JSON."""
    length = 0
    header: bytes | None = first
    while header:
        if found := _LENGTH.fullmatch(header):
            length = int(found[1])
        header = _line(stream)
    body = stream.read(min(length, MAX_MESSAGE_BYTES + 1))
    length -= len(body)
    while length and (skipped := stream.read(min(length, MAX_MESSAGE_BYTES))):
        length -= len(skipped)
    return body


def _as_line(answer: bytes) -> bytes:
    return answer + b"\n"


def _with_header(answer: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(answer), answer)
