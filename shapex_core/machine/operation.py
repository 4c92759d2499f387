"""A machine as the registry holds it: checked, and ready to be called."""

from collections.abc import Sequence
from typing import Any

import attrs

from shapex_core.errors import (
    PLUGIN_FAULTS,
    InputError,
    RunError,
    ShapexError,
    counted,
    describe,
    quote,
)
from shapex_core.machine.base import Machine
from shapex_core.machine.signature import Port


@attrs.frozen(eq=False)
class Operation:
    """A registered machine, with its signature and the name of its plugin."""

    name: str
    opcode: int | None
    plugin: str
    machine: Machine = attrs.field(repr=False)
    operands: tuple[Port, ...] = attrs.field(repr=False)
    outputs: tuple[Port, ...] = attrs.field(repr=False)
    _returns_tuple: bool = attrs.field(repr=False)

    @property
    def description(self) -> str:
        """The first line of the machine's docstring."""
        return (self.machine.__doc__ or "").strip().partition("\n")[0]

    def call(self, *values: Any) -> tuple[Any, ...]:
        """Run the machine on values, as the VM would, and return its outputs."""
        self._check_counts(len(values))
        for port, value in zip(self.operands, values, strict=True):
            if value is not None and not port.type.holds(value):
                raise InputError(
                    f"{self.name}: {port.name} must be of type {port.type.name}, not {quote(value)}"
                )
        return self._invoke(values)

    def apply(self, *texts: str | None, any_case: bool = False) -> tuple[str | None, ...]:
        """Like `call`, but text in and text out, both checked against the rule set."""
        self._check_counts(len(texts))
        values = [
            None if text is None else self._parse(port, text, any_case)
            for port, text in zip(self.operands, texts, strict=True)
        ]
        results = zip(self.outputs, self._invoke(values), strict=True)
        try:
            return tuple([None if out is None else port.type.format(out) for port, out in results])
        except InputError as error:
            raise self._blame(f"returned a value that is not allowed: {error}") from error

    # The rest is shared with the program formats and the processor, and is not public.

    def _parse(self, port: Port, text: str, any_case: bool = False) -> Any:
        try:
            return port.type.parse(text, any_case=any_case)
        except InputError as error:
            raise InputError(f"{self.name}: {error.message}") from error

    def _check_counts(self, operands: int, outputs: int | None = None) -> None:
        if operands != len(self.operands):
            names = f" ({', '.join(port.name for port in self.operands)})" if self.operands else ""
            expected = counted(len(self.operands), "operand")
            raise InputError(f"{self.name} takes {expected}{names}, not {operands}")
        if outputs not in (None, len(self.outputs)):
            expected = counted(len(self.outputs), "output")
            raise InputError(
                f"{self.name} has {expected}, so it needs as many registers before '='"
            )

    def _invoke(self, values: Sequence[Any]) -> tuple[Any, ...]:
        for at, value in enumerate(values):
            if value is None and not self.operands[at].optional:
                return (None,) * len(self.outputs)
        try:
            result = self.machine.run(*values)
        except PLUGIN_FAULTS as fault:
            raise self._failure(fault) from fault
        return self._unpack(result)

    def _unpack(self, result: Any) -> tuple[Any, ...]:
        """Turn what `run` returned into outputs, if it is what the annotation promised."""
        results: Sequence[Any]
        if self._returns_tuple:
            results = result
        else:
            results = (result,) if self.outputs or result is not None else ()
        if (
            isinstance(results, tuple)
            and len(results) == len(self.outputs)
            and all(map(_fits, self.outputs, results))
        ):
            return results
        promised = ", ".join(map(str, self.outputs)) or "nothing"
        if self._returns_tuple:
            promised = f"a tuple ({promised})"
        raise self._blame(f"returned {quote(result)}, but its annotation promises: {promised}")

    def _failure(self, fault: BaseException) -> RunError:
        if isinstance(fault, ShapexError):
            return self._blame(f"failed: {fault}")
        from traceback import walk_tb  # Only errors pay for this import.

        *_, (frame, line) = walk_tb(fault.__traceback__)
        return self._blame(f"raised {describe(fault)} (at {frame.f_code.co_filename}:{line})")

    def _blame(self, deed: str) -> RunError:
        return RunError(f"{self.name} (plugin {self.plugin}) {deed}")


def _fits(port: Port, value: object) -> bool:
    return port.optional if value is None else port.type.holds(value)
