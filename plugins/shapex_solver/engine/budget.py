"""How much a search may still do. It counts work, and obeys the clock only if asked to."""

from collections.abc import Callable
from math import inf
from time import monotonic

Progress = Callable[[float, int | None], object]
# Each piece of work is charged roughly the microseconds that it takes on a desktop computer.
WORK_OF_AN_EFFORT = 700_000
_REPORT_SECONDS = 0.25


class ExhaustedError(Exception):
    """The search must stop, for the reason given."""


class OutOfEffortError(ExhaustedError):
    """The search would have gone on, had it been allowed to."""


class Budget:
    """The allowance of a solve, which hands it out to one attempt after another."""

    def __init__(
        self, effort: float | None, timeout: float | None, progress: Progress | None
    ) -> None:
        self.is_hasty = 0 in (effort, timeout)
        """Whether the first recipe is all that is wanted."""
        self.spent = 0
        """The work of the current attempt."""
        self._effort = (1 if timeout is None else inf) if effort is None else effort
        self._timeout = inf if timeout is None else timeout
        self._progress = progress
        self._start = monotonic()
        self._next_report = self._start + _REPORT_SECONDS
        self._best: int | None = None
        self.begin(share=1, of_time_left=1)

    def begin(self, share: float, of_time_left: float) -> None:
        """Start an attempt. Its limit of work does not depend on what came before it."""
        now = monotonic()
        self.spent = 0
        self._share, self._begun = share, now
        self._deadline = now + (self._start + self._timeout - now) * of_time_left
        self.limit = self._effort * WORK_OF_AN_EFFORT
        """The work that the current attempt may do."""
        self._granted = WORK_OF_AN_EFFORT  # The search for a first recipe always has this much.

    @property
    def used(self) -> float:
        """The part of the attempt's allowance that is gone, from 0 to 1."""
        if self._deadline == inf:
            return self.spent / self.limit
        of_time = (monotonic() - self._begun) / max(self._deadline - self._begun, 1e-9)
        return max(of_time, self.spent / self.limit)

    def note_answer(self, length: int) -> None:
        self._best = min(length, self._best or length)
        self._granted, self.limit = 0, self._effort * WORK_OF_AN_EFFORT * self._share

    def charge(self, work: int) -> None:
        """Count work that must be finished, whatever the limit."""
        self.spent += work
        if self._progress and (now := monotonic()) >= self._next_report:
            self._next_report = now + _REPORT_SECONDS
            self._progress(now - self._start, self._best)

    def spend(self, work: int) -> None:
        """Count work, or raise `OutOfEffortError` if there may be no more."""
        self.charge(work)
        if self.spent >= self._granted:
            if self.spent >= self.limit:
                raise OutOfEffortError("it used up its effort (a higher --effort may help)")
            if self._deadline < inf and monotonic() >= self._deadline:
                raise OutOfEffortError("it ran out of time (a longer --timeout may help)")
