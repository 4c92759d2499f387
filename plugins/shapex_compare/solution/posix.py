"""A process and all that it starts, on Linux and macOS: a process group holds them together.

Nothing outside that group is ever signalled.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

assert sys.platform != "win32"


@contextmanager
def process_tree(command: list[str] | str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a process in a new group. When the block ends, so does all of that group."""
    with ExitStack() as stack, ExitStack() as pipes:
        with _ctrl_c_put_off():
            process = subprocess.Popen(command, process_group=0, **options)
            stack.callback(process.wait)
            for pipe in filter(None, (process.stdout, process.stderr)):
                pipes.enter_context(pipe)
            try:
                stack.enter_context(_guard(process.pid))
            except OSError as error:
                _end(process.pid)
                # macOS may see no group to join, if its only member has ended already.
                if not isinstance(error, PermissionError):
                    raise
            else:
                stack.callback(_end, process.pid)
        pipes.pop_all()  # From here on they are the caller's to close.
        yield process


def _guard(group: int) -> subprocess.Popen[bytes]:
    """A member that ends the group once its input closes, which happens even if we are killed.

    Until we have waited for it, it also keeps the group's number from going to a stranger.
    """
    script = f"trap '' HUP INT TERM; read _; kill -s KILL -- -{group}"
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(
        script,
        shell=True,
        process_group=group,
        stdin=subprocess.PIPE,
        stdout=nowhere,
        stderr=nowhere,
    )


def _end(group: int) -> None:
    # macOS refuses to signal a group of which only dead members are left.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """An interrupt in the middle of `Popen` would lose a process that already runs."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
