"""Careful reading of the JSON that hosts store."""

from typing import Any

from shapex_core.errors import InputError, quote


def field(entry: object, key: str, *types: type) -> Any:
    if not isinstance(entry, dict) or key not in entry:
        raise InputError(f"{key!r} is missing from {quote(entry)}")
    if list in types and entry[key] == {}:  # Lua cannot tell the two apart.
        return []
    if type(entry[key]) not in types:
        raise InputError(f"{key!r} cannot be {quote(entry[key])}")
    return entry[key]


def check_version(entry: object, newest: int) -> None:
    if not 1 <= (version := field(entry, "version", int)) <= newest:
        raise InputError(
            f"it has format version {version}, and this release reads up to {newest} "
            "(upgrade shapex-vm)"
        )
