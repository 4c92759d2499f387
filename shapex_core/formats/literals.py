"""What the two program formats share."""

from collections.abc import Hashable
from typing import Any

from shapex_core.errors import InputError
from shapex_core.machine.values import ValueType
from shapex_core.program import REGISTER_WORD

MAX_INSTRUCTIONS = 10_000_000
# A line taken apart but not checked: a key for its form, and its words for operands, then outputs.
Fields = tuple[Hashable, list[str]]


def as_keyword(word: str, value_type: ValueType[Any], any_case: bool) -> str:
    """Respell a register or None that is in another case, unless it is a literal as it stands.

    To a cube `R2` is a move, and must not turn into the register r2.
    """
    folded = "None" if word.lower() == "none" else word.lower()
    if folded == word or not any_case or not (folded == "None" or REGISTER_WORD.fullmatch(folded)):
        return word
    return word if is_literal(word, value_type) else folded


def literal(word: str, value_type: ValueType[Any], any_case: bool) -> str:
    """Check a literal, and return it as the type's exact parser will read it later."""
    try:
        value_type.parse(word)
    except InputError:
        if not any_case:
            raise
        return value_type.format(value_type.parse(word, any_case=True))
    return word


def is_literal(word: str, value_type: ValueType[Any], any_case: bool = False) -> bool:
    try:
        value_type.parse(word, any_case=any_case)
    except InputError:
        return False
    return True
