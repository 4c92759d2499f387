"""What a running command gets from the command line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from shapex_core.errors import InputError
from shapex_core.formats.reader import ProgramReader
from shapex_core.formats.source import LONGEST_LINE, Source
from shapex_core.registry.table import Registry


class Context:
    """The registry that the options chose, and the way to a command's input and terminal."""

    def __init__(self, registry: Registry, *, rules_chosen: bool = False) -> None:
        self.registry = registry
        self._rules_chosen = rules_chosen
        self._warned: set[str] = set()

    @property
    def use_color(self) -> bool:
        """Whether standard output is a terminal whose user has not declined colour."""
        declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        if declined or not sys.stdout.isatty():
            return False
        if os.name == "nt":
            os.system("")  # Makes the classic Windows console obey escape codes.
        return True

    @contextmanager
    def open(
        self, path: str | None, *, strict: bool = False, longest_line: int = LONGEST_LINE
    ) -> Iterator[Source]:
        """Read a file as people save them. None or `-` is standard input."""
        if path is None or path == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed (name a file)")
            if sys.stdin.isatty():
                end = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
                notice = f"Waiting for input: type it and end with {end}, or give a FILE (--help)."
                print(notice, file=sys.stderr)
            yield Source(
                sys.stdin.buffer, "standard input", strict=strict, longest_line=longest_line
            )
            return
        try:
            file = open(path, "rb")  # noqa: SIM115 (the command's own OSErrors must pass)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", source=path) from error
        with file:
            yield Source(file, path, strict=strict, longest_line=longest_line)

    @contextmanager
    def open_program(self, path: str | None) -> Iterator[ProgramReader]:
        """Read a program. Its `rules` line chooses the rule set, and must agree with `--rules`."""
        with self.open(path) as source:
            reader = ProgramReader(source, self.registry)
            if self._rules_chosen and reader.registry is not self.registry:
                raise InputError(
                    f"the program needs the rule set {reader.rules}, "
                    f"not {self.registry.rules.name} (drop --rules)",
                    source=source.name,
                )
            self.warn_of_failures(reader.registry)
            yield reader

    def warn_of_failures(self, registry: Registry) -> None:
        """Report each plugin that a registry left out, unless that was done already."""
        for plugin in registry.plugins:
            warning = f"warning: plugin {plugin.name} ({plugin.origin}) is left out"
            if plugin.error and warning not in self._warned:
                self._warned.add(warning)
                print(f"{warning}: {plugin.error}", file=sys.stderr)
