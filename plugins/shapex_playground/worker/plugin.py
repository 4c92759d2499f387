"""The plugin in the page's editor, as a file that a registry can load."""

import ast
import re
from pathlib import Path
from traceback import walk_tb
from typing import TypedDict

from shapex_core import InputError, Registry, ShapexError

NAME = "my_machine"


class Fault(TypedDict):
    message: str
    line: int | None


class EditedPlugin:
    def __init__(self, folder: Path, name: str = NAME) -> None:
        self._path = folder / f"{name}.py"

    def named(self, name: str) -> "EditedPlugin":
        return EditedPlugin(self._path.parent, name)

    def save(self, source: str) -> Path:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(source.encode(errors="replace"))
        return self._path

    def registry(self, source: str) -> Registry:
        return Registry.discover([self.save(source)])

    def fault(self, error: BaseException) -> Fault:
        """An error's message, and the editor's line that it comes from, if any."""
        message = error.message if isinstance(error, ShapexError) else str(error)
        path, file, name = map(re.escape, (str(self._path), self._path.name, self._path.stem))
        named = re.search(rf"\(at {path}:(\d+)\)", message)
        # The page has one plugin, and shows its line by other means.
        labels = rf"plugin {name}: | \((plugin {name}|at {path}:\d+|{file}, line \d+)\)"
        message = re.sub(labels, "", message).replace(str(self._path), self._path.name)
        line = int(named[1]) if named else self._line(error)
        if line is None and not isinstance(error, InputError):
            line = self._line_of_run(message)
        return {"message": message, "line": line}

    def _line(self, error: BaseException) -> int | None:
        if error.__cause__ and (deeper := self._line(error.__cause__)):
            return deeper
        if isinstance(error, SyntaxError) and error.filename == str(self._path):
            return error.lineno
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self._path)]
        return lines[-1] if lines else None

    def _line_of_run(self, message: str) -> int | None:
        """A wrong annotation or result raises nothing in the plugin, so it has no traceback.

        It is blamed on the `run` of the first machine that the message names.
        """
        try:
            tree = ast.parse(self._path.read_bytes())
        except (OSError, SyntaxError, ValueError):
            return None
        runs = {
            name: method
            for machine in ast.walk(tree)
            if isinstance(machine, ast.ClassDef)
            for method in machine.body
            if isinstance(method, ast.FunctionDef) and method.name == "run"
            for name in _names(machine)
        }
        run = next(filter(None, map(runs.get, re.findall(r"\w+", message))), None)
        if run is None:
            return None
        returns = [node for node in ast.walk(run) if isinstance(node, ast.Return)]
        is_result = len(returns) == 1 and re.search("returned|result", message)
        return (returns[0] if is_result else run).lineno


def _names(machine: ast.ClassDef) -> list[str]:
    """A message knows a machine by its class until it has loaded, and then by its `name`."""
    names = [machine.name]
    for statement in machine.body:
        match statement:
            case ast.Assign([ast.Name("name")], ast.Constant(str(name))):
                names.append(name)
    return names
