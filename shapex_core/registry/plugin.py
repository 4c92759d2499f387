"""One plugin, and the calling of its hooks."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import attrs
import pluggy

from shapex_core import hookspecs
from shapex_core.errors import PluginError, quote, unknown

HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("register_"))
T = TypeVar("T")


@attrs.frozen(eq=False)
class Plugin:
    """A plugin, as a registry reports it.

    `origin` is its module or file. `discovered` is true if it is merely installed: nobody asked for
    it, nor for a rule set that it defines. `error` says why it was left out, if it was.
    """

    name: str
    origin: str
    discovered: bool = False
    error: str | None = None
    _hooks: Hooks | None = attrs.field(default=None, repr=False)

    def _answers_to(self, name: str) -> bool:
        return name in (self.name, self.origin, self.origin.partition(":")[0].rpartition(".")[2])


class Hooks:
    """A plugin's hook implementations, checked against the specifications.

    Each plugin has a pluggy manager of its own, so every result and every fault has a known owner.
    """

    def __init__(
        self, namespace: object, around: Callable[[], AbstractContextManager[object]]
    ) -> None:
        self._around = around
        if inspect.isclass(namespace):
            raise PluginError(f"it is a class; pass an instance: {namespace.__name__}()")
        self._manager = pluggy.PluginManager(hookspecs.PROJECT)
        self._manager.add_hookspecs(hookspecs)
        try:
            self._manager.register(namespace, "plugin")
        except pluggy.PluginValidationError as error:
            raise PluginError(" ".join(str(error).split())) from error
        implemented = {caller.name for caller in self._manager.get_hookcallers(namespace) or ()}
        if misspelt := sorted(implemented.difference(HOOKS)):
            raise PluginError("; ".join(unknown("hook", name, HOOKS) for name in misspelt))
        for name in HOOKS:
            if name not in implemented and hasattr(namespace, name):
                raise PluginError(f"its {name} lacks the @hookimpl decorator")
        if not implemented:
            raise PluginError("it implements no hook (add a register_machines under @hookimpl)")

    def collect(self, hook: str, expected: type[T], **arguments: Any) -> list[T]:
        """Call a hook, and check that it gave a collection of the expected objects."""
        caller = getattr(self._manager.hook, hook)
        found = []
        with self._around():
            for result in caller(**arguments):
                if isinstance(result, str) or not isinstance(result, Iterable):
                    raise PluginError(
                        f"it returned one {type(result).__name__}, not a list of them"
                    )
                found += list(result)
        for item in found:
            if inspect.isclass(item) and issubclass(item, expected):
                raise PluginError(f"it returned a class; return an instance: {item.__name__}()")
            if not isinstance(item, expected):
                raise PluginError(f"it returned {quote(item)}, which is no {expected.__name__}")
        return found
