"""From an annotation, as Python authors write it, to its value type."""

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import chain, count
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from shapex_core.errors import PluginError
from shapex_core.extension import spelt_out
from shapex_core.machine.builtin_types import enum_type, float_type, literal_type
from shapex_core.machine.values import ValueType


class TypeTable:
    """The registered value types, and those that are made as annotations call for them.

    A registered type always goes first, so a plugin keeps its own `float` and its own names.
    """

    def __init__(self, registered: Iterable[ValueType[Any]]) -> None:
        self.by_name = {value_type.name: value_type for value_type in registered}
        self._by_annotation = {each.annotation: each for each in self.by_name.values()}
        self._unions: dict[frozenset[str], ValueType[Any]] = {}
        self._find(float)

    def is_registered(self, hint: Any) -> bool:
        return any(hint == annotation for annotation in self._by_annotation)

    def resolve(self, hint: Any, subject: str) -> tuple[ValueType[Any], bool]:
        """The value type of an annotation, and whether that allows None."""
        options = list(_options(hint))
        literals = [option for option in options if get_origin(option) is Literal]
        annotations = [each for each in options if each is not NoneType and each not in literals]
        if literals:
            annotations.append(Literal[tuple(chain.from_iterable(map(get_args, literals)))])
        complaint = f"{subject} of run() is annotated {_spelling(hint)}"
        members: dict[str, ValueType[Any]] = {}
        for annotation in annotations or [hint]:
            if not (member := self._find(annotation)):
                culprit = f"but {_spelling(annotation)}" if len(annotations) > 1 else "which"
                raise PluginError(f"{complaint}, {culprit} is not a value type ({self._advice()})")
            members[member.name] = member
        try:
            return self._one_of(members), NoneType in options
        except PluginError as error:
            raise PluginError(f"{complaint}, but {error}") from None

    def _advice(self) -> str:
        known = ", ".join(_spelling(each) for each in self._by_annotation if not _is_choice(each))
        return f"use one of {known}, an Enum or a Literal, or add one with register_value_types"

    def _one_of(self, members: dict[str, ValueType[Any]]) -> ValueType[Any]:
        if len(members) == 1:
            return next(iter(members.values()))
        if (key := frozenset(members)) not in self._unions:
            from shapex_core.machine import unions  # The judge's start does not pay for it.

            ordered = unions.in_reading_order(members.values())
            name = self._free_name("|".join(member.name for member in ordered))
            self.by_name[name] = self._unions[key] = unions.union_type(name, ordered)
        return self._unions[key]

    def _find(self, annotation: Any) -> ValueType[Any] | None:
        if self.is_registered(annotation):
            return self._by_annotation[annotation]
        made: ValueType[Any]
        if annotation is float:
            made = float_type(self._free_name("float"))
        elif get_origin(annotation) is Literal:
            name = "|".join(sorted(map(str, get_args(annotation))))
            made = literal_type(self._free_name(name), annotation)
        elif _is_choice(annotation):
            made = enum_type(self._free_name(spelt_out(annotation, "_")), annotation)
        else:
            return None
        self.by_name[made.name] = self._by_annotation[annotation] = made
        return made

    def _free_name(self, wanted: str) -> str:
        names = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
        return next(name for name in names if name not in self.by_name)


def bare(hint: Any) -> Any:
    """An annotation without the aliases and the `Annotated` around it."""
    *_, inner = _unwrapped(hint)
    return inner


def label(hint: Any) -> str | None:
    """The name in `Annotated[Shape, "west"]`, which may stand inside a union."""
    for each in _unwrapped(hint):
        notes = get_args(each)[1:] if get_origin(each) is Annotated else ()
        if found := next((note for note in notes if isinstance(note, str)), None):
            return found
    return next(filter(None, map(label, _alternatives(hint))), None)


def _unwrapped(hint: Any) -> Iterator[Any]:
    yield hint
    if get_origin(hint) is Annotated:
        yield from _unwrapped(get_args(hint)[0])
    elif type(hint).__name__ == "TypeAliasType":  # Python 3.12's, or that of typing_extensions.
        yield from _unwrapped(hint.__value__)


def _alternatives(hint: Any) -> tuple[Any, ...]:
    return get_args(bare(hint)) if get_origin(bare(hint)) in (Union, UnionType) else ()


def _options(hint: Any) -> Iterator[Any]:
    hint = bare(hint)
    if alternatives := _alternatives(hint):
        yield from chain.from_iterable(map(_options, alternatives))
    elif get_origin(hint) is Literal:
        yield from (NoneType if each is None else Literal[each] for each in get_args(hint))
    else:
        yield hint


def _is_choice(annotation: Any) -> bool:
    is_enum = isinstance(annotation, type) and issubclass(annotation, Enum)
    return is_enum or get_origin(annotation) is Literal


def _spelling(hint: Any) -> str:
    return str(hint) if get_args(hint) else getattr(hint, "__name__", str(hint))
