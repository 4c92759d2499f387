"""From an annotation to a reader of the JSON that fits it."""

from collections.abc import Callable
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from shapex_core import PluginError


class MisfitError(Exception):
    pass


class Form(NamedTuple):
    description: str
    read: Callable[[Any], Any]
    """Gives the value, or raises `MisfitError`."""
    as_is: frozenset[type] = frozenset()
    """The JSON types that need no reading."""


_SCALARS: dict[Any, tuple[str, set[type]]] = {
    str: ("a string", {str}),
    int: ("a whole number", {int}),
    float: ("a number", {int, float}),
    bool: ("a boolean", {bool}),
    NoneType: ("null", {NoneType}),
    object: ("anything", {str, int, float, bool, NoneType, list, dict}),
}


def form_of(hint: Any) -> Form:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _either(list(map(form_of, parts)))
    if origin is Literal:
        return _one_of(parts)
    if origin is list:
        return _array(form_of(parts[0]))
    if origin is dict:
        return _object(form_of(parts[1]))
    if (hint := object if hint is Any else hint) not in _SCALARS:
        raise PluginError(f"JSON has no form for {hint}")
    description, types = _SCALARS[hint]

    def read(given: Any) -> Any:
        if type(given) in types:
            return given
        # Lua and Godot write every number as a float.
        if hint is int and type(given) is float and given.is_integer():
            return int(given)
        raise MisfitError

    return Form(description, read, frozenset(types))


def _either(forms: list[Form]) -> Form:
    as_is = frozenset[type]().union(*(form.as_is for form in forms))

    def read(given: Any) -> Any:
        if type(given) in as_is:
            return given
        for form in forms:
            with suppress(MisfitError):
                return form.read(given)
        raise MisfitError

    return Form(" or ".join(form.description for form in forms), read, as_is)


def _one_of(choices: tuple[Any, ...]) -> Form:
    def read(given: Any) -> Any:
        for each in choices:
            # 2.0 stands for 2, but neither does for true.
            if given == each and isinstance(given, bool) == isinstance(each, bool):
                return each
        raise MisfitError

    return Form(" or ".join(f'"{each}"' for each in choices), read)


# Lua has one empty table, which its libraries write as either [] or {}.


def _array(item: Form) -> Form:
    def read(given: Any) -> list[Any]:
        if type(given) is list:
            is_plain = item.as_is.issuperset(map(type, given))
            return given if is_plain else list(map(item.read, given))
        if given != {}:
            raise MisfitError
        return []

    return Form(f"an array (each {item.description})", read)


def _object(item: Form) -> Form:
    def read(given: Any) -> dict[str, Any]:
        if type(given) is dict:
            is_plain = item.as_is.issuperset(map(type, given.values()))
            return given if is_plain else {key: item.read(each) for key, each in given.items()}
        if given != []:
            raise MisfitError
        return {}

    return Form(f"an object (each value {item.description})", read)
