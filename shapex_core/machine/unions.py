"""Unions, such as `Shape | Paint | bool`: the value type of a port that takes several kinds.

A union's plain types are its members. No slot ever has a union's type: it has that of a member.
There are two questions, and each has one answer:

- Which member is this value? That of its class, or the `Literal` that lists it. Members that no
  value could tell apart, such as `Paint | str`, are refused.
- Which member is this text? The first that can read it, from the narrowest to the widest. In
  `str | int`, `1` is an int and `one` is a str. The order in which they were written cannot count,
  because Python holds the two orders equal and its caches swap them.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import permutations
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from shapex_core.errors import InputError, PluginError, quote
from shapex_core.machine.builtin_types import Paint, Turns
from shapex_core.machine.values import ValueType
from shapex_core.shape import Shape

Members = Sequence[ValueType[Any]]
_CHOICES, _OF_PLUGINS = object(), object()
_READING_ORDER = (Shape, Paint, Turns, bool, _CHOICES, _OF_PLUGINS, int, float, str)


class _NoValue:
    """A union's class. No value is of it, so every shortcut by class goes on to `member_of`."""


@attrs.frozen
class UnionValueType(ValueType[Any]):
    members: tuple[ValueType[Any], ...] = attrs.field(kw_only=True, repr=False)
    _class: type = attrs.field(init=False, default=_NoValue, repr=False)

    def member_of(self, value: object) -> ValueType[Any] | None:
        return _holder(self.members, value)

    def holds(self, value: object) -> bool:
        return self.member_of(value) is not None

    def _format_reversibly(self, value: Any) -> str:
        text = ValueType._format_reversibly(self, value)
        if (reader := _reader(self.members, text)) is not self.member_of(value):
            raise InputError(f"{quote(value)} would read back as a value of type {reader.name}")
        return text


def in_reading_order(members: Iterable[ValueType[Any]]) -> Members:
    def rank(member: ValueType[Any]) -> tuple[int, str]:
        group = member.annotation
        if group not in _READING_ORDER:
            group = (
                _CHOICES if _is_literal(member) or issubclass(member._class, Enum) else _OF_PLUGINS
            )
        return _READING_ORDER.index(group), member.name

    return sorted(members, key=rank)


def union_type(name: str, members: Members) -> ValueType[Any]:
    """The members must be in reading order."""
    for one, other in permutations(members, 2):
        if shared := _shared_values(one, other):
            raise PluginError(
                f"nothing could tell {one.name} from {other.name}, since {shared} "
                "(drop one, or give it a class of its own)"
            )
    return UnionValueType(
        name,
        Union[tuple(member.annotation for member in members)],  # noqa: UP007
        lambda text: _reader(members, text).parse(text),
        partial(_format, members),
        literal=all(member.literal for member in members),
        examples=dict.fromkeys(text for member in members for text in member.examples),
        fold_case=partial(_fold_case, members),
        members=tuple(members),
    )


def _holder(members: Members, value: object) -> ValueType[Any] | None:
    """Python counts a member of an `IntEnum` as an int too, so the nearest class wins."""
    holders = [] if value is None else [member for member in members if member.holds(value)]
    if len(holders) < 2:
        return holders[0] if holders else None
    ancestry = type(value).__mro__

    def distance(member: ValueType[Any]) -> int:
        if _is_literal(member):
            return -1
        return ancestry.index(member._class) if member._class in ancestry else len(ancestry)

    return min(holders, key=distance)


def _reader(members: Members, text: str) -> ValueType[Any]:
    reasons = []
    for member in members:
        try:
            member.parse(text)
        except InputError as error:
            reasons.append(f"as {member.name}, {error.message}")
        else:
            return member
    raise InputError(f"{quote(text)} fits no type of the union: {'; '.join(reasons)}")


def _format(members: Members, value: object) -> str:
    if member := _holder(members, value):
        return member.format(value)
    raise InputError(f"{quote(value)} is not of type {' or '.join(m.name for m in members)}")


def _fold_case(members: Members, text: str) -> str:
    for member in members:
        with suppress(InputError):
            return member.format(member.parse(text, any_case=True))
    return text


def _shared_values(one: ValueType[Any], other: ValueType[Any]) -> str | None:
    if not _is_literal(one):
        return f"both are of class {one._class.__name__}" if one._class is other._class else None
    for choice in get_args(one.annotation):
        if type(choice) is other._class:
            with suppress(InputError):
                other._format_reversibly(choice)
                return f"{quote(choice)} is both"
    return None


def _is_literal(member: ValueType[Any]) -> bool:
    return get_origin(member.annotation) is Literal
