from argparse import ArgumentParser, Namespace

from shapex_core.cli.command import Command
from shapex_core.cli.context import Context
from shapex_core.formats.literals import as_keyword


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
        texts = [
            None if as_keyword(word, port.type, any_case=True) == "None" else word
            for word, port in zip(args.operands, operation.operands, strict=True)
        ]
        for output in operation.apply(*texts, any_case=True):
            print(output)
