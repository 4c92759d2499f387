"""The base class of commands."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from shapex_core.cli.context import Context


class Command(ABC):
    """A subcommand of `shapex`. Its docstring is its help, and the first line its summary.

    Raise a `ShapexError` for bad input, and print only once nothing can fail any more.
    """

    name: str
    example: str = ""
    """A command line, or several, shown at the end of the help."""

    def add_arguments(self, parser: ArgumentParser) -> None:  # noqa: B027 (overriding is optional)
        """Declare the arguments. `--rules`, `--plugin`, `--no-plugin` and `--debug` are given."""

    @abstractmethod
    def run(self, args: Namespace, context: Context) -> int | None:
        """Do the work. Return 1 if the answer is "no"."""
