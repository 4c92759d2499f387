"""attrs converters. Unlike the built-ins, they do not take a string for a list of its letters."""

from collections.abc import Iterable
from typing import Any

from shapex_core.errors import InputError, quote


def to_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(items, str):
        raise InputError(f"expected a list, not one string: write [{quote(items)}]")
    return tuple(items)


def to_frozenset(items: Iterable[Any]) -> frozenset[Any]:
    return frozenset(to_tuple(items))
