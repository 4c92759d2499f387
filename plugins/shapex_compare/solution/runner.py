"""One run of a solution, within limits of time and output."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from copy import copy
from enum import Enum
from threading import Event, Thread
from typing import IO, Any

import attrs

from shapex_compare.solution.command_line import CannotStartError, interpret
from shapex_compare.solution.input_file import InputFile

if sys.platform == "win32":
    from shapex_compare.solution.windows import process_tree
else:
    from shapex_compare.solution.posix import process_tree

_KEPT_ERRORS = 100_000
_SECONDS_TO_DIE = 5
_STRAY = (
    "The solution started a process that left its process group, as setsid and timeout do. "
    "That process still runs, and only you can end it."
)
# How sh and cmd say that they could not run a command.
_SHELL_FAILURES = (9009,) if os.name == "nt" else (126, 127)
_START_HINTS = {
    errno.EACCES: "it may not be run (chmod +x allows that)",
    errno.ENOENT: "the interpreter on its first line is missing, or that line ends in CRLF",
    errno.ENOEXEC: "it is no program for this system (put its interpreter before it)",
}
_WINDOWS_FAULTS = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort or an overrun buffer",
}


class Fault(Enum):
    WRONG = "Wrong answer"
    CRASH = "Crash"
    HANG = "Out of time"
    FLOOD = "Too much output"
    STRAY = "A process left running"


@attrs.frozen
class Run:
    """What a solution printed. If it did not end well, `fault` and `reason` tell how.

    `unread` says that its standard input stayed at the start. It may still have read /dev/stdin.
    """

    output: str
    errors: str
    seconds: float = attrs.field(eq=False)
    fault: Fault | None = None
    reason: str = ""
    unread: bool = False


class Solution:
    def __init__(self, command: str) -> None:
        self._typed = command.strip()
        self._command = interpret(command)
        self._input_file: InputFile | None = None

    def with_input_file(self) -> "Solution | None":
        """The same, given each input as a file instead. A shell's line cannot leave its folder."""
        if isinstance(self._command, str):
            return None
        moved = copy(self)
        moved._input_file = InputFile(self._command)
        moved._command = moved._input_file.command
        return moved

    def run(self, content: bytes, timeout: float, most_output: int) -> Run:
        over = Event()
        with ExitStack() as stack:
            # Unlike a pipe, a file never makes us wait for a solution that does not read.
            given = stack.enter_context(tempfile.TemporaryFile())
            given.write(b"" if self._input_file else content)
            given.seek(0)
            place = (
                stack.enter_context(self._input_file.holding(content)) if self._input_file else {}
            )
            start = time.monotonic()
            process = self._start(stack, stdin=given, **place)
            output = _Collector(process.stdout, most_output, on_overflow=over)
            errors = _Collector(process.stderr, _KEPT_ERRORS)
            Thread(target=_await_end, args=(process, over), daemon=True).start()
            # On Windows, Ctrl-C is noticed only between two waits.
            while not over.wait(min(timeout, 0.1)) and time.monotonic() - start < timeout:
                pass
            in_time, seconds = over.is_set(), time.monotonic() - start
            unread = os.lseek(given.fileno(), 0, os.SEEK_CUR) == 0
        closed = output.await_closing() and errors.await_closing()
        run = Run(output.text, errors.text, seconds, unread=unread)
        if not closed:
            return attrs.evolve(run, fault=Fault.STRAY, reason=_STRAY)
        if output.overflowed:
            reason = f"The solution printed more than {most_output:,} bytes, and was ended."
            return attrs.evolve(run, fault=Fault.FLOOD, reason=reason)
        if not in_time:
            reason = f"The solution still ran after {timeout:g} s, and was ended (see --timeout)."
            return attrs.evolve(run, fault=Fault.HANG, reason=reason)
        if isinstance(self._command, str) and process.returncode in _SHELL_FAILURES:
            raise CannotStartError(run.errors.strip() or f"the shell cannot run {self._typed}")
        if process.returncode:
            return attrs.evolve(run, fault=Fault.CRASH, reason=_ending(process.returncode))
        return run

    def _start(self, stack: ExitStack, **options: Any) -> subprocess.Popen[bytes]:
        options |= {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        options |= {"bufsize": 0, "shell": isinstance(self._command, str)}
        try:
            return stack.enter_context(process_tree(self._command, **options))
        except OSError as error:
            hints = {} if os.name == "nt" else _START_HINTS
            cause = hints.get(error.errno or 0, error.strerror)
            raise CannotStartError(f"{self._typed}: {cause}") from error


class _Collector:
    """Drains a pipe. Past its limit it stops and sets `on_overflow`, or else keeps the end."""

    def __init__(self, pipe: IO[bytes] | None, limit: int, on_overflow: Event | None = None):
        self.overflowed = False
        self._content = bytearray()
        self._thread = Thread(target=self._drain, args=(pipe, limit, on_overflow), daemon=True)
        self._thread.start()

    @property
    def text(self) -> str:
        return self._content.decode(errors="replace")

    def await_closing(self) -> bool:
        """The pipe closes with the last process that holds it, and one may be out of our reach."""
        self._thread.join(_SECONDS_TO_DIE)
        return not self._thread.is_alive()

    def _drain(self, pipe: IO[bytes], limit: int, on_overflow: Event | None) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                self._content += chunk
                if on_overflow and len(self._content) > limit:
                    self.overflowed = True
                    on_overflow.set()
                    return
                del self._content[:-limit]


def _await_end(process: subprocess.Popen[bytes], over: Event) -> None:
    process.wait()
    over.set()


def _ending(status: int) -> str:
    if status < 0:
        with suppress(ValueError):
            name, meaning = signal.Signals(-status).name, signal.strsignal(-status)
            return f"The solution was ended by the signal {name} ({meaning})."
    if status >= 0xC0000000:
        return f"The solution ended with {_WINDOWS_FAULTS.get(status, 'a fault')} ({status:#x})."
    return f"The solution ended with the exit status {status}."
