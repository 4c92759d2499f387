"""Imports a plugin's module anew after an edit."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from threading import RLock
from types import ModuleType

from shapex_core.errors import PluginError

# As with import, another thread must not be handed a module that is half run.
RUNNING_A_FILE = RLock()


def folder_error(path: str) -> PluginError:
    return PluginError(
        f"{path} is a folder (give a .py file in it, or install it with "
        "'pip install -e' and give the plugin's name)"
    )


def import_anew(target: str) -> object:
    """Import `module` or `module:attribute` again from its files, with its submodules."""
    name, _, attribute = (part.strip() for part in target.partition(":"))
    with RUNNING_A_FILE, _forgotten(name):
        importlib.invalidate_caches()
        module: object = importlib.import_module(name)
        return reduce(getattr, attribute.split(".") if attribute else (), module)


@contextmanager
def _forgotten(package: str) -> Iterator[None]:
    """Take a package out of `sys.modules`, and put it back if importing it anew fails."""

    def take_out() -> dict[str, ModuleType]:
        names = [name for name in list(sys.modules) if f"{name}.".startswith(f"{package}.")]
        return {name: sys.modules.pop(name) for name in names}

    old = take_out()
    for module in old.values():
        # Cached bytecode misses an edit that keeps the file's size and falls in the same second.
        with suppress(OSError):
            cached = getattr(module, "__cached__", None) or ""
            if cached != getattr(module, "__file__", None):
                os.remove(cached)
    try:
        yield
    except BaseException:
        take_out()
        sys.modules.update(old)
        raise
