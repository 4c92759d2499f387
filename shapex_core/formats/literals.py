"""What the two program formats share."""

from typing import Any

from shapex_core.errors import InputError
from shapex_core.machine.values import ValueType
from shapex_core.program import REGISTER_WORD

MAX_INSTRUCTIONS = 10_000_000


def as_keyword(word: str, value_type: ValueType[Any], any_case: bool) -> str:
    """Respell a register or None that is in another case, unless it is a literal as it stands.

    To a cube `R2` is a move, and must not turn into the register r2.
    """
    folded = "None" if word.lower() == "none" else word.lower()
    if folded == word or not any_case or not (folded == "None" or REGISTER_WORD.fullmatch(folded)):
        return word
    try:
        value_type.parse(word)
    except InputError:
        return folded
    return word


def literal(word: str, value_type: ValueType[Any], any_case: bool) -> str:
    """Check a literal, and return it as the type's exact parser will read it later."""
    try:
        value_type.parse(word)
    except InputError:
        if not any_case:
            raise
        return value_type.format(value_type.parse(word, any_case=True))
    return word
