"""How one plugin extends another."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol, Self

from shapex_core.errors import PluginError

if TYPE_CHECKING:

    class _Registry(Protocol):
        def _extensions(self, point: type[Extension]) -> Mapping[str, Extension]: ...


class Extension:
    """Something with a name, which a plugin offers through `register_extensions`.

    Each direct subclass is an extension point, with names of its own. The plugin that defines a
    point says what else its extensions have, and finds them with `offered`.
    """

    __slots__ = ()
    name: str

    @classmethod
    def offered(cls, registry: _Registry, *, sort: bool = True) -> Mapping[str, Self]:
        """The extensions of this class that a registry's plugins offer, by name.

        They are sorted by name, or else in the order in which they were offered.
        """
        found = registry._extensions(point_of(cls))
        names = sorted(found) if sort else found
        return {name: each for name in names if isinstance(each := found[name], cls)}


def point_of(cls: type[Extension]) -> type[Extension]:
    points = [base for base in cls.__mro__ if Extension in base.__bases__]
    if len(points) != 1:
        raise PluginError(
            f"{cls.__name__} must derive from one extension point, such as Command, "
            f"not from {len(points)}"
        )
    return points[0]


def spelt_out(cls: type, separator: str = " ") -> str:
    """A class's name in lower-case words, as in "bridge method"."""
    pairs = pairwise(f"A{cls.__name__}")
    return "".join(separator * (a.islower() and b.isupper()) + b for a, b in pairs).lower()
