"""How much a search may still do. It counts work, and obeys the clock only if asked to.

*Work* is a count of about the microseconds that a desktop computer would need. Each search names
its own figures `_WORK_OF_...`, from profiles. They decide only where a search stops, so one that is
too low costs time and one that is too high costs quality, but every computer stops at one place.

An effort of 1 is 700,000. An attempt may use all of that to find a first recipe. Once there is one,
an attempt with a share of 0.42 stops at 294,000.
"""

from collections.abc import Callable
from copy import copy
from math import inf
from time import monotonic

Progress = Callable[[float, int | None], object]
WORK_OF_AN_EFFORT = 700_000
_REPORT_SECONDS = 0.25


class ExhaustedError(Exception):
    """The search must stop, for the reason given."""


class OutOfEffortError(ExhaustedError):
    """The search would have gone on, had it been allowed to."""


class Budget:
    """A caller's effort and time, which it hands out to one attempt after another."""

    def __init__(
        self, effort: float | None, timeout: float | None, progress: Progress | None
    ) -> None:
        self.is_hasty = 0 in (effort, timeout)
        """Whether the first recipe is all that is wanted."""
        self.is_reporting = False
        """True while `progress` runs, and so also after it has raised."""
        self.effort = (1 if timeout is None else inf) if effort is None else effort
        self._progress = progress
        self._start = monotonic()
        self._end = inf if timeout is None else self._start + timeout
        self._next_report = self._start + _REPORT_SECONDS
        self._best: int | None = None
        self.begin(share=1, of_time_left=1)

    def with_half_the_time(self) -> "Budget":
        """The same effort and half of the time that is left, for one search of several."""
        half, now = copy(self), monotonic()
        half._end, half.is_hasty = (now + self._end) / 2, self.is_hasty or now >= self._end
        return half

    def for_a_first_recipe(self) -> "Budget":
        """For a search that only needs to show that some recipe exists."""
        return Budget(0, None, self._progress)

    def begin(self, share: float, of_time_left: float) -> None:
        """Start an attempt. Its limit of work does not depend on what came before it."""
        now = monotonic()
        self.spent = 0
        """The work of the current attempt."""
        self.limit = self.effort * WORK_OF_AN_EFFORT
        """The work that the current attempt may do."""
        self._share, self._begun = share, now
        self._deadline = now + (self._end - now) * of_time_left
        self._granted = WORK_OF_AN_EFFORT  # The search for a first recipe always has this much.

    @property
    def used(self) -> float:
        """The part of the attempt's effort or time that is gone, from 0 to 1."""
        if self._deadline == inf:
            return self.spent / self.limit
        of_time = (monotonic() - self._begun) / max(self._deadline - self._begun, 1e-9)
        return max(of_time, self.spent / self.limit)

    def note_answer(self, length: int) -> None:
        """With a recipe at hand, the attempt has only its share."""
        self._best = min(length, self._best or length)
        self._granted, self.limit = 0, self.effort * WORK_OF_AN_EFFORT * self._share

    def charge(self, work: int) -> None:
        """Count work that must be finished, whatever the limit."""
        self.spent += work
        if self._progress and (now := monotonic()) >= self._next_report:
            self._next_report, self.is_reporting = now + _REPORT_SECONDS, True
            self._progress(now - self._start, self._best)
            self.is_reporting = False

    def spend(self, work: int) -> None:
        """Count work, or raise `OutOfEffortError` if there may be no more."""
        self.charge(work)
        if self.spent >= self._granted:
            if self.spent >= self.limit:
                raise OutOfEffortError("it used up its effort (a higher --effort may help)")
            if self._deadline < inf:
                self.check_time()

    def check_time(self) -> None:
        """For a search that sizes itself by `effort`: report, and raise only if the time is up."""
        self.charge(0)
        if monotonic() >= self._deadline:
            raise OutOfEffortError("it ran out of time (a longer --timeout may help)")
