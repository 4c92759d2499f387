from argparse import ArgumentParser, Namespace
from typing import Any

from shapex_core.cli.command import Command
from shapex_core.cli.context import Context
from shapex_core.errors import printable
from shapex_core.formats.literals import as_keyword
from shapex_core.formats.typed import tidied
from shapex_core.machine.values import ValueType


class Apply(Command):
    """Apply one machine, and print each output on a line."""

    name = "apply"
    example = "shapex apply cut CuRuSuWu\nshapex apply rotate ----CuCu 1"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("machine", metavar="MACHINE", help="see 'shapex machines'")
        parser.add_argument(
            "operands", nargs="*", default=[], metavar="OPERAND", help="a value, or None"
        )

    def run(self, args: Namespace, context: Context) -> None:
        operation = context.registry.machine(args.machine.lower())
        operation._check_counts(len(args.operands))
        with context.divert_prints():
            ports = zip(args.operands, operation.operands, strict=False)
            outputs = operation.apply(*(_text(w, port.type) for w, port in ports), any_case=True)
        for output in outputs:
            print(printable(str(output)))


def _text(word: str, value_type: ValueType[Any]) -> str | None:
    word = tidied(word, value_type)
    return None if as_keyword(word, value_type, any_case=True) == "None" else word
