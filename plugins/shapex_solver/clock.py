"""The time that a search has left."""

from collections.abc import Callable
from time import monotonic

Progress = Callable[[float, int | None], object]
_REPORT_SECONDS = 0.25


class ExhaustedError(Exception):
    """The search must stop, for the reason given."""


class Clock:
    def __init__(
        self, timeout: float, first_answer_timeout: float, progress: Progress | None
    ) -> None:
        self._start = monotonic()
        self._timeout = timeout
        self._limit = max(timeout, first_answer_timeout)
        self._progress = progress
        self._next_report = _REPORT_SECONDS
        self._best: int | None = None

    @property
    def elapsed(self) -> float:
        return monotonic() - self._start

    def note_answer(self, length: int) -> None:
        self._best, self._limit = length, self._timeout

    def check(self) -> None:
        elapsed = monotonic() - self._start
        if elapsed >= self._limit:
            raise ExhaustedError("it ran out of time (a longer timeout may help)")
        if self._progress and elapsed >= self._next_report:
            self._next_report = elapsed + _REPORT_SECONDS
            self._progress(elapsed, self._best)
