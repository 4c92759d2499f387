"""Every hook that a plugin can implement. An implementation may leave out `rules`."""

# mypy: disable-error-code="empty-body"

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

import pluggy

from shapex_core.extension import Extension
from shapex_core.machine.base import Machine
from shapex_core.machine.values import ValueType
from shapex_core.rules import Color, Kind, Rules

PROJECT = "shapex"
CODE_ATTRIBUTE = "__shapex_code__"


class _Marker(pluggy.HookimplMarker):  # type: ignore[misc]
    """Also notes which code a plugin's module ran, so that an edit of its file can be told."""

    def __call__(self, *function: Any, **options: Any) -> Any:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_name != "<module>":
            frame = frame.f_back
        if frame and frame.f_globals.get("__file__") == frame.f_code.co_filename:
            frame.f_globals[CODE_ATTRIBUTE] = frame.f_code
        return super().__call__(*function, **options)


hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl: pluggy.HookimplMarker = _Marker(PROJECT)


@hookspec
def register_machines(rules: Rules) -> Iterable[Machine]:
    """Return the machines to offer under this rule set."""


@hookspec
def register_value_types(rules: Rules) -> Iterable[ValueType[Any]]:
    """Return the value types that those machines take or give."""


@hookspec
def register_kinds(rules: Rules) -> Iterable[Kind]:
    """Return kinds to add to this rule set."""


@hookspec
def register_colors(rules: Rules) -> Iterable[Color]:
    """Return colours to add to this rule set."""


@hookspec
def register_rules() -> Iterable[Rules]:
    """Return new rule sets."""


@hookspec
def register_commands() -> Iterable[Extension]:
    """Return new subcommands of `shapex`, as `Command` objects."""


@hookspec
def register_extensions(rules: Rules) -> Iterable[Extension]:
    """Return extensions of other plugins, such as methods for the bridge."""
