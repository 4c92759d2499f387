"""What the two program formats share."""

from typing import Any

from shapex_core.errors import InputError
from shapex_core.values import ValueType

MAX_INSTRUCTIONS = 10_000_000


def is_none(word: str, any_case: bool) -> bool:
    return word == "None" or (any_case and word.lower() == "none")


def literal(word: str, value_type: ValueType[Any], any_case: bool) -> str:
    """Check a literal, and return it as the type's exact parser will read it later."""
    try:
        value_type.parse(word)
    except InputError:
        if not any_case:
            raise
        return value_type.format(value_type.parse(word, any_case=True))
    return word
