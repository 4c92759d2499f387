"""The bridge on the standard streams."""

import os
import select
import sys
from collections.abc import Callable

from shapex_bridge.framing import messages
from shapex_bridge.protocol import Bridge


def serve_streams(bridge: Bridge) -> None:
    """Serve until the input closes, or nobody reads the answers."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        # With the real streams set aside, a plugin that prints or reads cannot touch them.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        divert_output()
        is_gone = _reader_watch(answers.fileno())
        for message, frame in messages(requests):
            if answer := bridge._handle(message, is_gone):
                answers.write(frame(answer.encode()))
                answers.flush()
            elif is_gone():
                return


def divert_output() -> None:
    """From now on, what plugins print goes to standard error."""
    os.dup2(2, 1)
    sys.stdout = sys.stderr


def _reader_watch(output: int) -> Callable[[], bool]:
    """Tell when nobody reads the answers. A closed input does not, for it may have been a file."""
    if not hasattr(select, "poll"):  # Windows cannot tell without writing.
        return lambda: False
    watch = select.poll()
    watch.register(output, 0)
    return lambda: any(event & (select.POLLERR | select.POLLHUP) for _, event in watch.poll(0))
