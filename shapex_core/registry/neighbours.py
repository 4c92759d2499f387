"""Finds the files that a loose plugin imports from its own folder.

A file's *neighbours* are the `.py` files beside it that its import statements name. Its *family*
is the file itself, its neighbours, their neighbours, and so on.
"""

import ast
import os
import sys
import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path


def neighbours(location: str) -> dict[str, str]:
    """The real path of each, by the name that imports it."""
    found = {}
    for name in _imported_names(location) - sys.stdlib_module_names:
        beside = os.path.realpath(os.path.join(os.path.dirname(location), f"{name}.py"))
        if beside != location and os.path.isfile(beside) and not _is_installed(name, beside):
            found[name] = beside
    return found


def family(location: str) -> set[str]:
    found, waiting = set(), [location]
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            waiting += neighbours(each).values()
    return found


def is_importable(location: str) -> bool:
    """Whether the host's own `import` of this file's name leads to this very file."""
    return _origin(Path(location).stem) == location


def _imported_names(location: str) -> set[str]:
    names: set[str] = set()
    # If the file is ever run, that will tell what is wrong with it.
    with suppress(OSError, SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        source = Path(location).read_bytes() if os.path.isfile(location) else b""  # Not a pipe.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name for name in names if "." not in name}


def _is_installed(name: str, beside: str) -> bool:
    """A stray file must not hide a library. Another folder's loose file is no library."""
    if _origin(name) in (None, beside):
        return False
    from importlib import metadata  # Slow, and only such a clash needs it.

    return name in metadata.packages_distributions()


def _origin(name: str) -> str | None:
    with suppress(ValueError):  # A module that was made by hand has no spec.
        if name.isidentifier() and (spec := find_spec(name)) and spec.origin:
            return os.path.realpath(spec.origin)
    return None
