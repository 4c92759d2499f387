"""Gathers the author's code, and all that it imports."""

import ast
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from shapex_core import InputError
from shapex_mod.npm import Files
from shapex_mod.packing import module_files
from shapex_mod.syntax import parse_as_embedded

# The parts of the standard library that Pyodide leaves out, or that are newer than its Python.
MISSING = frozenset(
    """annotationlib compression curses dbm distutils ensurepip fcntl grp idlelib lib2to3 lzma
    msilib msvcrt nis nt ossaudiodev profiling pty pwd pydoc_data readline resource spwd sqlite3
    ssl syslog termios tkinter tty turtle turtledemo venv winreg winsound""".split()  # noqa: SIM905
)
_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


class _Import(NamedTuple):
    module: str
    line: int
    is_conditional: bool
    is_in_function: bool


class AuthorsCode:
    """Follows imports from module to module, and takes each package that they reach whole.

    An import that is sure to run must be bundled. Any other is bundled if it can be.
    """

    def __init__(self, provided: Collection[str]) -> None:
        self.files: Files = {}
        self.packages: set[str] = set()
        self._provided = provided
        self._own: set[str] = set()
        self._followed: set[tuple[str, bool]] = set()

    def add_file(self, path: Path) -> str:
        """Add a loose plugin, and return the name that it has in the mod."""
        source = path.read_bytes()
        name = path.name if path.suffix == ".py" else f"{path.stem}.py"
        if self.files.setdefault(name, source) != source:
            raise InputError(f"the mod has another file called {name}", source=str(path))
        self._follow(source, str(path), package="", is_own=True, is_needed=True)
        return name

    def add_module(self, module: str) -> None:
        self._own.add(module.partition(".")[0])
        self._add(module, is_needed=True)

    def _add(self, module: str, is_needed: bool) -> None:
        top, *rest = module.split(".")
        if top in MISSING:
            raise InputError(f"the Python in a mod has no {top}")
        if top in sys.stdlib_module_names or top in self._provided:
            return
        if top not in self.packages:
            self.files.update(module_files(top))
            self.packages.add(top)
        for depth in range(len(rest) + 1):
            stem = "/".join([top, *rest[:depth]])
            for path in f"{stem}.py", f"{stem}/__init__.py":
                if path in self.files and (path, is_needed) not in self._followed:
                    self._followed.add((path, is_needed))
                    package = path.rpartition("/")[0].replace("/", ".")
                    self._follow(self.files[path], path, package, top in self._own, is_needed)

    def _follow(
        self, source: bytes, name: str, package: str, is_own: bool, is_needed: bool
    ) -> None:
        for found in _imports(parse_as_embedded(source, name).body, package):
            # A library's functions may import what none of the author's calls will need.
            may_not_run = found.is_conditional or (found.is_in_function and not is_own)
            try:
                self._add(found.module, is_needed and not may_not_run)
            except InputError as error:
                if is_needed and not may_not_run:
                    problem = f"cannot bundle {found.module}: {error}"
                    raise InputError(problem, source=name, line=found.line) from error


def _imports(
    nodes: Collection[ast.AST],
    package: str,
    is_conditional: bool = False,
    in_function: bool = False,
) -> Iterator[_Import]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for module in _named(node, package):
                yield _Import(module, node.lineno, is_conditional, in_function)
        elif isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE:
            yield from _imports(node.orelse, package, is_conditional, in_function)
        elif not isinstance(node, ast.expr):
            # At the top of a file, an `if` chooses by platform; in a function, by input.
            is_choice = isinstance(node, ast.If) and not in_function
            yield from _imports(
                list(ast.iter_child_nodes(node)),
                package,
                is_conditional or is_choice or bool(isinstance(node, ast.Try) and node.handlers),
                in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef),
            )


def _named(node: ast.Import | ast.ImportFrom, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
        return
    with suppress(ImportError):  # A relative import with no package fails here as in the mod.
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)  # These may be modules.
