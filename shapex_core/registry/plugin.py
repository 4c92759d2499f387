"""One plugin, and the calling of its hooks."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any, TypeVar

import attrs
import pluggy

from shapex_core import hookspecs
from shapex_core.errors import PluginError, quote, unknown

HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("register_"))
# A plugin that is older than such a hook may have a function of that name for its own purposes.
_LATER_HOOKS = ("register_extensions",)
_NO_HOOKS = type, str, list, dict, ModuleType, ModuleSpec, SourceFileLoader
T = TypeVar("T")


@attrs.frozen(eq=False)
class Plugin:
    """A plugin, as a registry reports it.

    `origin` is its module or file. `discovered` is true if it is merely installed: nobody asked for
    it, nor for a rule set that it defines. `error` says why it was left out, if it was. `warnings`
    tell of smaller troubles, such as a name that it lost to another plugin.
    """

    name: str
    origin: str
    discovered: bool = False
    error: str | None = None
    warnings: tuple[str, ...] = ()
    _first_party: bool = attrs.field(default=False, repr=False)
    _hooks: Hooks | None = attrs.field(default=None, repr=False)
    _load_anew: Callable[[], object] | None = attrs.field(default=None, repr=False)
    _loose_file: str | None = attrs.field(default=None, repr=False)

    def _answers_to(self, name: str) -> bool:
        return name in (self.name, self.origin, self.origin.partition(":")[0].rpartition(".")[2])


class _Manager(pluggy.PluginManager):
    """Shortens every start: it skips unused hooks, and a module's names that are no hooks."""

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> Any:
        is_used = name in HOOKS and hasattr(self.hook, name)
        return super().parse_hookspec_opts(module_or_class, name) if is_used else None

    def parse_hookimpl_opts(self, plugin: Any, name: str) -> Any:
        if type(plugin) is ModuleType and isinstance(vars(plugin).get(name), _NO_HOOKS):
            return None
        return super().parse_hookimpl_opts(plugin, name)


class Hooks:
    """A plugin's hook implementations, checked against the specifications.

    Each plugin has a pluggy manager of its own, so every result and every fault has a known owner.
    """

    def __init__(self, namespace: object) -> None:
        if inspect.isclass(namespace):
            raise PluginError(f"it is a class; pass an instance: {namespace.__name__}()")
        self._manager = _Manager(hookspecs.PROJECT)
        try:
            self._manager.register(namespace, "plugin")
            if any(hasattr(self._manager.hook, name) for name in HOOKS):
                self._manager.add_hookspecs(hookspecs)
        except pluggy.PluginValidationError as error:
            raise PluginError(" ".join(str(error).split())) from error
        callers = self._manager.get_hookcallers(namespace) or ()
        self._implemented = {caller.name: caller.get_hookimpls() for caller in callers}
        self.warnings: list[str] = []
        self._check_names(namespace)
        for name, implementations in self._implemented.items():
            if name in HOOKS and "rules" in inspect.get_annotations(getattr(hookspecs, name)):
                for implementation in implementations:
                    _always_pass_rules(implementation)

    def _check_names(self, namespace: object) -> None:
        misspelt = [
            name
            for name, implementations in sorted(self._implemented.items())
            if name not in HOOKS and not all(each.optionalhook for each in implementations)
        ]
        if misspelt:
            raise PluginError("; ".join(unknown("hook", name, HOOKS) for name in misspelt))
        for name in HOOKS:
            if name not in self._implemented and hasattr(namespace, name):
                self.warnings.append(f"its {name} lacks the @hookimpl decorator")
                if name not in _LATER_HOOKS or not self._implemented:
                    raise PluginError(self.warnings[-1])
        if not self._implemented:
            raise PluginError("it implements no hook (add a register_machines under @hookimpl)")

    def collect(self, hook: str, expected: type[T], **arguments: Any) -> list[T]:
        """Call a hook, and check that it gave a collection of the expected objects."""
        if hook not in self._implemented:
            return []
        found = []
        for result in getattr(self._manager.hook, hook)(**arguments):
            if isinstance(result, str) or not isinstance(result, Iterable):
                raise PluginError(f"it returned one {type(result).__name__}, not a list of them")
            found += list(result)
        for item in found:
            if inspect.isclass(item) and issubclass(item, expected):
                raise PluginError(f"it returned a class; return an instance: {item.__name__}()")
            if not isinstance(item, expected):
                noun = "Command" if hook == "register_commands" else expected.__name__
                raise PluginError(f"it returned {quote(item)}, which is no {noun}")
        return found


def _always_pass_rules(implementation: Any) -> None:
    """pluggy fills only positional parameters that have no default, so not `rules=None`."""
    function = implementation.function
    parameter = inspect.signature(function).parameters.get("rules")
    if parameter and "rules" not in implementation.argnames:
        implementation.argnames, implementation.kwargnames = ("rules",), ()
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            implementation.function = lambda rules: function(rules=rules)
