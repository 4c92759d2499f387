"""The base class of machines."""

from typing import Any


class Machine:
    """An operation that programs can name. A subclass sets `name` and writes `run`.

    The annotations of `run` give the operands and the outputs: a tuple is several outputs, and
    `None` is none. When an input is None, `run` is not called and every output is None, unless
    that parameter is annotated `| None`. The first line of the docstring describes the machine.

    A keyword-only parameter is no operand. The host fills one annotated `Memory[T]` with what the
    machine remembers, `random.Random` with its dice, and `Machine` with the one that it replaces.
    """

    name: str
    opcode: int | None = None
    """The machine's number in the judge format."""
    replaces: bool = False
    """Take the place of the machine that has this name, and its opcode unless given one."""

    def run(self, *operands: Any, **unused: Any) -> Any:
        """Compute the outputs. To refuse an input, raise `InputError`."""
        raise NotImplementedError
