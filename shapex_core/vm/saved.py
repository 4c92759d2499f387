"""Careful reading of the JSON that hosts store."""

from typing import Any

from shapex_core.errors import InputError, quote


def field(entry: object, key: str, *types: type) -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise InputError(f"{key!r} is missing from {quote(entry)}")
    if type(value := whole(entry[key])) in types:
        return value
    for kind in list, dict:
        if kind in types and value in ([], {}):  # Lua cannot tell the two apart.
            return kind()
    raise InputError(f"{key!r} cannot be {quote(entry[key])}")


def whole(value: Any) -> Any:
    """Godot gives every number back as a float, so 2.0 stands for 2. Anything else stays."""
    return int(value) if type(value) is float and value.is_integer() else value


def check_version(entry: object, newest: int) -> None:
    if not 1 <= (version := field(entry, "version", int)) <= newest:
        raise InputError(
            f"it has format version {version}, and this release reads up to {newest} "
            "(upgrade shapex-vm)"
        )
