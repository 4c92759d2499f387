"""The one family of exceptions, and the phrases that their messages share."""

from collections.abc import Iterable
from typing import Self

# What a plugin's code may raise without taking its host down; Ctrl-C still gets through.
PLUGIN_FAULTS = (Exception, SystemExit)
_LONGEST_QUOTE = 70


class ShapexError(Exception):
    """The base of every error that the library raises. `str()` gives the place and the cause."""

    def __init__(
        self,
        message: str,
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.source = source
        self.line = line
        self.column = column

    def at(self, source: str | None, line: int | None = None) -> Self:
        """Fill in whatever part of the place is still unknown, and return this error."""
        self.source = self.source or source
        self.line = self.line or line
        return self

    def __str__(self) -> str:
        parts = (
            self.source,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        )
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.message}" if place else self.message


class InputError(ShapexError, ValueError):
    """A code, program, file or argument is wrong."""


class RunError(ShapexError):
    """An instruction failed while it ran. It wrote no register."""


class PluginError(ShapexError):
    """A plugin could not be loaded or registered."""


def quote(value: object) -> str:
    """Show a user's value in a message, escaped and cut to fit on a line."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def describe(fault: BaseException) -> str:
    """Our own errors explain themselves; any other needs its class to make sense."""
    if isinstance(fault, ShapexError):
        return str(fault)
    try:
        return f"{type(fault).__name__}: {fault}".removesuffix(": ")
    except Exception:  # A plugin's exception may be broken itself.
        return type(fault).__name__


def closest(word: str, known: Iterable[str]) -> str | None:
    import difflib  # Only errors pay for this import.

    matches = difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), sorted(known), n=1)
    return matches[0] if matches else None


def unknown(noun: str, word: object, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what there is."""
    names = sorted(known)
    if match := closest(str(word), names):
        hint = f"did you mean {match!r}?"
    else:
        hint = f"use one of {', '.join(names)}" if names else "none is registered"
    return f"unknown {noun} {quote(word)} ({hint})"
