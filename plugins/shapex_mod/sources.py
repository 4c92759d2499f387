"""The plugins and programs that a mod is made from."""

import os
import sys
from collections import Counter
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from shapex_core import InputError, Plugin, Program, Registry, Source, parse_program
from shapex_mod.design import Design, of_machine, of_program
from shapex_mod.embedded import BASE

PathLike = str | os.PathLike[str]


class Sources:
    """No installed plugin counts unless it is named, so the mod holds just what was tried here."""

    def __init__(
        self,
        plugins: Iterable[PathLike],
        libraries: Iterable[PathLike],
        programs: Iterable[PathLike],
        rules: str,
    ) -> None:
        named, needed = _listed(plugins), _listed(libraries)
        self.registry = Registry([*named, *needed, *BASE], rules)
        self._named = self._plugins_called(named)
        self.plugins = self._plugins_called(named + needed)
        self._programs = _listed(programs)

    def _plugins_called(self, requests: list[PathLike]) -> list[Plugin]:
        words = {os.fspath(request) for request in requests}
        return [each for each in self.registry.plugins if words & {each.name, each.origin}]

    @property
    def names(self) -> list[str]:
        plugins = (file.stem if (file := loose_file(p)) else p.name for p in self._named)
        return sorted({*plugins, *(Path(path).stem for path in self._programs)})

    @property
    def folders(self) -> dict[str, Path]:
        return {
            plugin.name: Path(
                loose_file(plugin) or sys.modules[module_of(plugin)].__file__ or ""
            ).parent
            for plugin in self._named
        }

    def designs(self) -> list[Design]:
        owners = {plugin.name for plugin in self._named}
        designs = [of_machine(m) for m in self.registry.machines.values() if m.plugin in owners]
        designs += [of_program(self._read(path), self.registry) for path in self._programs]
        if not designs:
            rules = self.registry.rules.name
            reason = f"the plugins have no machine under the rule set {rules}"
            raise InputError(f"no building: {reason if owners else 'name a plugin or a --program'}")
        for name, count in Counter(design.name for design in designs).items():
            if count > 1:
                raise InputError(f"two buildings would be called {name} (rename a program's file)")
        return designs

    def _read(self, path: PathLike) -> Program:
        try:
            with open(path, "rb") as file:
                return parse_program(Source(file, os.fspath(path)), self.registry)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", source=os.fspath(path)) from error


def loose_file(plugin: Plugin) -> Path | None:
    is_module = plugin.origin in sys.modules
    return None if is_module or not os.path.isfile(plugin.origin) else Path(plugin.origin)


def module_of(plugin: Plugin) -> str:
    """An entry point may name an object, and then the plugin's origin is the entry point's name."""
    entries = () if plugin.origin in sys.modules else metadata.entry_points(group="shapex")
    return next((each.module for each in entries if each.name == plugin.origin), plugin.origin)


def _listed(items: Iterable[PathLike]) -> list[PathLike]:
    listed = [] if isinstance(items, str | os.PathLike) else list(items)
    if isinstance(items, str | os.PathLike) or not all(
        isinstance(i, str | os.PathLike) for i in listed
    ):
        raise InputError(f"expected a list of names or paths, not {items!r}")
    return listed
