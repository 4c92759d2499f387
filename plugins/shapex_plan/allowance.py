"""Shares out a caller's effort or time among the searches, and tells the caller how it goes."""

from collections.abc import Callable
from math import inf
from time import monotonic

import attrs

from shapex_solver import Options

Progress = Callable[[float, int | None], object]
_REPORT_SECONDS = 0.25


class OutOfTimeError(Exception):
    pass


class Allowance:
    """The clock decides nothing unless the options have a timeout."""

    def __init__(self, options: Options, progress: Progress | None) -> None:
        self.best: int | None = None
        """The fewest buildings so far."""
        self._options = options
        self._progress = progress
        self._start = self._last_report = monotonic()

    @property
    def effort(self) -> float:
        effort, timeout = self._options.effort, self._options.timeout
        if timeout == 0:
            return 0
        return (1 if timeout is None else inf) if effort is None else effort

    def for_solver(self) -> Options:
        """The options with half of the time that is left, so that the next search has some."""
        if self._options.timeout is None:
            return self._options
        return attrs.evolve(self._options, timeout=max(self._time_left(), 0) / 2)

    def report(self, *ignored: object) -> None:
        if self._progress and (now := monotonic()) >= self._last_report + _REPORT_SECONDS:
            self._last_report = now
            self._progress(now - self._start, self.best)

    def check(self) -> None:
        """Report, and raise `OutOfTimeError` if the time is up."""
        self.report()
        if self._time_left() <= 0:
            raise OutOfTimeError

    def _time_left(self) -> float:
        timeout = self._options.timeout
        return inf if timeout is None else self._start + timeout - monotonic()
