"""What a running command gets from the command line."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from shapex_core.cli.streams import prints_diverted
from shapex_core.errors import InputError, one_line
from shapex_core.formats.reader import ProgramReader
from shapex_core.formats.source import LONGEST_LINE, Source
from shapex_core.formats.typed import tidied
from shapex_core.registry.table import Registry
from shapex_core.shape import Shape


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

    def divert_prints(self) -> AbstractContextManager[None]:
        """Inside this block, standard output goes to standard error.

        Work in it, and print the answer after it, so that what plugins print is no part of that.
        """
        return prints_diverted()

    def parse_shape(self, word: str) -> Shape:
        """Read a code as people type it: in any case, with stray spaces, or in a viewer's link."""
        value_type = self.registry.value_type()
        shape: Shape = value_type.parse(tidied(word, value_type), any_case=True)
        return shape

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
            with prints_diverted():  # A `rules` line calls the hooks again.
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
        """Report what a registry left out, unless that was done already."""
        for plugin in registry.plugins:
            subject = f"plugin {plugin.name} ({plugin.origin})"
            if plugin.error:
                self._warn_once(f"{subject} is left out", plugin.error)
            for warning in plugin.warnings:
                what, _, why = warning.partition(": ")
                self._warn_once(f"{subject}: {what}", why)

    def _warn_once(self, what: str, why: str) -> None:
        if what not in self._warned:
            self._warned.add(what)
            print(one_line(f"warning: {what}: {why}".removesuffix(": ")), file=sys.stderr)
