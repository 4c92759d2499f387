"""Checks the fields of the mod's extensions, as soon as a plugin makes one.

The extensions are plain classes: every command imports them, and attrs takes a millisecond each.
"""

from collections.abc import Collection
from typing import NamedTuple

from shapex_core import PluginError


class Fields(NamedTuple):
    """`subject` opens each message, as in "building press". A field that is None was left out."""

    subject: str

    def check(self, field: str, value: object, is_sound: object, expected: str) -> None:
        if not is_sound:
            raise PluginError(f"{self.subject}: its {field} must be {expected}, not {value!r}")

    def text(self, field: str, value: object) -> None:
        self.check(field, value, value is None or is_text(value), "some text")

    def choice(self, field: str, value: object, choices: Collection[str]) -> None:
        is_choice = isinstance(value, str) and value in choices
        self.check(field, value, is_choice, f"one of {', '.join(choices)}")


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_whole(value: object, least: int = 1, most: int = 2**53) -> bool:
    """The default limit is that of JavaScript's numbers."""
    return type(value) is int and least <= value <= most


def is_words(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(is_text, value))
