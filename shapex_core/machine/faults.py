"""Tells, from where an exception was raised, what a machine meant by it."""

from collections.abc import Iterator
from types import FrameType

from shapex_core.errors import InputError, RunError
from shapex_core.rules import Rules

_CORE = __name__.partition(".")[0]


def is_refusal(fault: BaseException) -> bool:
    """An `InputError` is a refusal if the machine raised it, or asked `Rules.check` to.

    One from anywhere else in the core means that the machine built something invalid.
    """
    if isinstance(fault, RunError):
        return fault.refused
    if not isinstance(fault, InputError):
        return False
    frames = [frame for frame, _ in _frames(fault)]
    return not _is_ours(frames[-1]) or any(each.f_code is Rules.check.__code__ for each in frames)


def whereabouts(fault: BaseException) -> str:
    """The last line outside the core that the exception passed, as the end of a message."""
    places = [(frame, line) for frame, line in _frames(fault) if not _is_ours(frame)]
    return f" (at {places[-1][0].f_code.co_filename}:{places[-1][1]})" if places else ""


def _frames(fault: BaseException) -> Iterator[tuple[FrameType, int]]:
    from traceback import walk_tb  # Only errors pay for this import.

    return walk_tb(fault.__traceback__)


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == _CORE
