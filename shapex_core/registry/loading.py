"""Turns objects, module names, files and entry points into plugins."""

from __future__ import annotations

import importlib
import os
import sys
from binascii import crc32
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from importlib.util import find_spec
from threading import RLock
from types import ModuleType, SimpleNamespace

import attrs

from shapex_core.errors import PLUGIN_FAULTS, PluginError, describe, unknown
from shapex_core.hookspecs import PROJECT, hookimpl
from shapex_core.machine.base import Machine
from shapex_core.registry.plugin import Hooks, Plugin

STOCK_MODULES = (
    "shapex_machines",
    "shapex_machines.cutter",
    "shapex_machines.rotator",
    "shapex_machines.stacker",
    "shapex_machines.painter",
)
# A plugin that is not imported yet, and the function that will import it.
Candidate = tuple[Plugin, Callable[[], object]]
# As with import, another thread must not be handed a module that is half run.
_RUNNING_A_FILE = RLock()


def load_plugins(
    requested: Iterable[object],
    *,
    discover: bool = False,
    disabled: Collection[str] = (),
    around_hooks: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> tuple[Plugin, ...]:
    """Import the plugins, each once. Only a discovered one may fail without raising."""
    candidates = [_candidate(request) for request in requested]
    installed = sorted(_installed(), key=lambda each: each[0].name) if discover or disabled else []
    for name in disabled:
        known = [plugin for plugin, _ in candidates + installed]
        if not any(plugin._answers_to(name) for plugin in known):
            raise PluginError(unknown("plugin", name, {plugin.name for plugin in known}))

    loaded: dict[object, Plugin] = {}
    for plugin, load in candidates + installed if discover else candidates:
        if any(map(plugin._answers_to, disabled)):
            continue
        try:
            namespace = load()
            if isinstance(namespace, ModuleType) and plugin.origin == plugin.name:
                plugin = attrs.evolve(plugin, origin=namespace.__name__)
            if (identity := _identity(namespace)) not in loaded:
                loaded[identity] = attrs.evolve(
                    plugin, hooks=Hooks(_with_hooks(namespace), around_hooks)
                )
        except PLUGIN_FAULTS as fault:
            if not plugin.discovered:
                raise PluginError(f"plugin {plugin.name}: {describe(fault)}") from fault
            loaded[plugin] = attrs.evolve(plugin, error=describe(fault))
    return _named_apart(list(loaded.values()))


def _named_apart(plugins: list[Plugin]) -> tuple[Plugin, ...]:
    """Sort by name. Plugins that would share one go by their origins instead."""
    names = Counter(plugin.name for plugin in plugins)
    renamed = (p if names[p.name] == 1 else attrs.evolve(p, name=p.origin) for p in plugins)
    return tuple(sorted(renamed, key=lambda plugin: plugin.name))


def _candidate(request: object) -> Candidate:
    if isinstance(request, os.PathLike) or (isinstance(request, str) and _is_path(request)):
        path = os.fsdecode(request)
        return Plugin(os.path.splitext(os.path.basename(path))[0], path), partial(_run_file, path)
    if isinstance(request, str):
        return Plugin(request, request), partial(_import, request)
    if isinstance(request, ModuleType):
        return Plugin(request.__name__, request.__name__), lambda: request
    owner = request if isinstance(request, type) else type(request)
    return Plugin(owner.__name__, f"{owner.__module__}.{owner.__qualname__}"), lambda: request


def _is_path(text: str) -> bool:
    return text.lower().endswith(".py") or "/" in text or os.sep in text


def _installed() -> Iterator[Candidate]:
    from importlib import metadata  # Slow to import, and the judge never needs it.

    seen = set()
    for distribution in metadata.distributions():
        try:
            entries = distribution.entry_points.select(group=PROJECT)
        except Exception as fault:
            # entry_points() would let one package's damaged metadata hide every plugin.
            if _mentions_group(distribution.read_text):
                yield Plugin(distribution.name, "entry_points.txt", True), partial(_raise, fault)
            continue
        for entry in entries:
            if (entry.name, entry.value) not in seen:
                seen.add((entry.name, entry.value))
                yield Plugin(entry.name, entry.value, discovered=True), entry.load


def _mentions_group(read_text: Callable[[str], str | None]) -> bool:
    try:
        return f"[{PROJECT}]" in (read_text("entry_points.txt") or "")
    except UnicodeError as error:
        return f"[{PROJECT}]".encode() in getattr(error, "object", b"")


def _raise(fault: Exception) -> None:
    raise PluginError(f"its entry points cannot be read: {describe(fault)}") from fault


def _import(name: str) -> object:
    """Import a module or, failing that, the installed plugin that goes by this name."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
    for plugin, load in _installed():
        if plugin.name == name:
            return load()
    raise PluginError(f"no such module or installed plugin (a file's name ends in .py: {name}.py)")


def _run_file(path: str) -> ModuleType:
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        raise PluginError(f"cannot read {path}: {error.strerror}") from error
    location = os.path.realpath(path)
    # A file that the host can import must be that very module, or its classes would exist twice.
    stem = os.path.splitext(os.path.basename(location))[0]
    with suppress(ValueError):
        spec = find_spec(stem) if stem.isidentifier() else None
        if spec and spec.origin and os.path.realpath(spec.origin) == location:
            return importlib.import_module(stem)
    # Dataclasses and pickle look a module up by name. This one can shadow no real module.
    name = f"<{location} {crc32(source):08x}>".replace(".", "_")
    with _RUNNING_A_FILE:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = location
            try:
                exec(compile(source, path, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def _identity(namespace: object) -> object:
    """A module is the same plugin whether it came as a file, a name or an entry point."""
    if isinstance(namespace, ModuleType) and (file := getattr(namespace, "__file__", None)):
        return namespace.__name__ if not os.path.isfile(file) else os.path.realpath(file)
    return id(namespace)


def _with_hooks(namespace: object) -> object:
    """A lone machine stands for a plugin that registers it."""
    if isinstance(namespace, Machine):
        return SimpleNamespace(register_machines=hookimpl(lambda: [namespace]))
    return namespace
