"""attrs converters. mypy cannot follow the generic built-ins that they stand for."""

from collections.abc import Iterable
from typing import Any


def to_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


def to_frozenset(items: Iterable[Any]) -> frozenset[Any]:
    return frozenset(items)
