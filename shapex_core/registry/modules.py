"""Runs a plugin's file or module, and runs it anew after an edit."""

import codecs
import importlib
import os
import sys
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from importlib.util import find_spec
from threading import RLock
from types import CodeType, ModuleType

from shapex_core.errors import PluginError
from shapex_core.hookspecs import CODE_ATTRIBUTE

# As with import, another thread must not be handed a module that is half run.
_RUNNING_A_FILE = RLock()


def run_file(path: str) -> ModuleType:
    """The module of a loose file, as that file is now."""
    source = _read(path)
    code = compile(source, path, "exec", dont_inherit=True)
    location = os.path.realpath(path)
    if module := _importable_twin(location, code):
        return module
    # Dataclasses and pickle look a module up by name. This one can shadow no real module.
    name = f"<{location} {crc32(source):08x}>".replace(".", "_")
    with _RUNNING_A_FILE:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = location
            try:
                exec(code, vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def _read(path: str) -> bytes:
    if os.path.isdir(path):
        raise folder_error(path)
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        hint = ""
        if os.path.isfile(f"{path}.txt"):
            hint = f" (but there is {path}.txt: rename it, for its editor added the .txt)"
        raise PluginError(f"cannot read {path}: {error.strerror}{hint}") from error
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in source:
        raise PluginError(f"{path} is UTF-16, or is not text (Python needs it saved as UTF-8)")
    return source


def folder_error(path: str) -> PluginError:
    return PluginError(
        f"{path} is a folder (give a .py file in it, or install it with "
        "'pip install -e' and give the plugin's name)"
    )


def _importable_twin(location: str, code: CodeType) -> ModuleType | None:
    """A file that the host can import must be that very module, or its classes would exist twice.

    That holds only until the file is edited.
    """
    stem = os.path.splitext(os.path.basename(location))[0]
    try:
        spec = find_spec(stem) if stem.isidentifier() else None
    except ValueError:
        return None
    if not (spec and spec.origin and os.path.realpath(spec.origin) == location):
        return None
    module = importlib.import_module(stem)
    return module if vars(module).setdefault(CODE_ATTRIBUTE, code) == code else None


def import_anew(target: str) -> object:
    """Import `module` or `module:attribute` again from its files, with its submodules."""
    name, _, attribute = (part.strip() for part in target.partition(":"))
    with _RUNNING_A_FILE, _forgotten(name):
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
