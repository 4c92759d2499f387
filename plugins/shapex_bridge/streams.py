"""The bridge on the standard streams: one message a line."""

import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from shapex_bridge.protocol import MAX_MESSAGE_BYTES, Bridge


def serve_streams(bridge: Bridge) -> None:
    """Serve until the input closes."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        # With the real streams set aside, a plugin that prints or reads cannot touch them.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        for message in _messages(requests):
            if answer := bridge.handle(message):
                answers.write(f"{answer}\n".encode())
                answers.flush()


def _messages(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line that is not blank; of one that is too long, just enough to show that."""
    limit = MAX_MESSAGE_BYTES + len(b"\r\n")
    while line := stream.readline(limit):
        if len(line) == limit and not line.endswith(b"\n"):
            yield line
            while (rest := stream.readline(limit)) and not rest.endswith(b"\n"):
                pass
        elif not line.isspace():
            yield line.rstrip(b"\r\n")
