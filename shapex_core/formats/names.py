"""The names that a readable program has given to values so far."""

from typing import Any

from shapex_core.errors import InputError, closest, quote
from shapex_core.formats.literals import is_literal
from shapex_core.machine.values import ValueType
from shapex_core.program import DISCARD, Name, Place, is_name_word


class Names:
    """Tells names from literals: in `paint b b`, a shape named b can be painted blue."""

    def __init__(self, any_case: bool) -> None:
        self._any_case = any_case
        self._types: dict[str, set[str | None]] = {}
        """What each name has held. None is a copy, which may be of any type."""
        self._not_literals: set[tuple[str, str]] = set()

    def __contains__(self, word: str) -> bool:
        return word in self._types

    def define(self, place: Place, value_type: ValueType[Any] | None) -> None:
        if isinstance(place, Name) and place != DISCARD:
            held = self._types.setdefault(place.word, set())
            held.update(_member_names(value_type) if value_type else [None])

    def find(self, word: str, value_type: ValueType[Any]) -> Name | None:
        """The name that an operand means, or None if it is to be read as a literal."""
        folded = word.lower() if self._any_case else word
        if folded not in self._types:
            return None
        if not self.is_literal(word, value_type):
            return Name(folded)
        if self._types[folded] & {*_member_names(value_type), None}:
            raise InputError(
                f"{quote(word)} could be the value of that name, or itself a {value_type.name} "
                "(choose another name, or use a register)"
            )
        return None

    def is_literal(self, word: str, value_type: ValueType[Any]) -> bool:
        """A refusal is slow, since it works out advice, so that of a name is remembered."""
        if (key := (word, value_type.name)) in self._not_literals:
            return False
        found = is_literal(word, value_type, self._any_case)
        if not found and word in self._types:
            self._not_literals.add(key)
        return found

    def closest(self, word: str) -> str | None:
        return closest(word, self._types)

    def explain(self, word: str, value_type: ValueType[Any], error: InputError) -> InputError:
        """The error for a word that is neither a name nor a literal."""
        if word == DISCARD.word:
            return InputError("_ keeps nothing, so it cannot be read")
        if not is_name_word(word) or is_literal(word, value_type, any_case=True):
            return error
        if len(word) > 1 and (match := self.closest(word)):
            return InputError(f"unknown name {quote(word)} (did you mean {match!r}?)")
        if self._types:
            return InputError(f"{error.message}; nor is it a name that has a value yet")
        return error


def _member_names(value_type: ValueType[Any]) -> list[str]:
    return [member.name for member in value_type.members]
