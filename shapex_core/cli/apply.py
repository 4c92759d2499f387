from argparse import ArgumentParser, Namespace

from shapex_core.command import Command
from shapex_core.context import Context
from shapex_core.formats.literals import is_none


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
        texts = [None if is_none(word, any_case=True) else word for word in args.operands]
        for output in operation.apply(*texts, any_case=True):
            print(output)
