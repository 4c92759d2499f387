import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from shapex_core.cli.command import Command
from shapex_core.cli.context import Context
from shapex_core.errors import InputError, RunError
from shapex_core.formats.judge import ANSWER_REGISTER, REGISTER_COUNT
from shapex_core.formats.reader import ProgramReader
from shapex_core.vm.processor import Linked, Processor


class Run(Command):
    """Run a program, readable or in the judge format, with every installed plugin.

    Prints R100, or every filled register if the program never writes R100. A readable program:

      r1 = CuCuCuCu
      r2, r3 = cut r1
      r100 = paint r2 r
    """

    name = "run"
    example = "shapex run docs/examples/logo.txt --trace"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument(
            "--trace", action="store_true", help="show each step and its result on standard error"
        )
        parser.add_argument("--json", action="store_true", help="print every filled register")

    def run(self, args: Namespace, context: Context) -> None:
        with context.open_program(args.file) as reader:
            processor = Processor(reader.registry, REGISTER_COUNT)
            feed = _Feed(_traced(reader, processor) if args.trace else reader._linked(processor))
            processor.execute(feed, reader.name)
        if feed.is_empty:
            raise InputError("there is no instruction to run", source=reader.name)
        if args.json:
            import json  # The judge imports this module too, and should start fast.

            print(json.dumps({"registers": processor.texts()}))
        elif feed.wrote_answer:
            print(processor.text(ANSWER_REGISTER))
        else:
            for register, text in processor.texts().items():
                print(f"{register} = {text}")


class _Feed:
    """Passes instructions on, and notes whether there are any and whether one writes R100."""

    def __init__(self, instructions: Iterator[Linked]) -> None:
        self._instructions = instructions
        self.is_empty = True
        self.wrote_answer = False

    def __iter__(self) -> Iterator[Linked]:
        for linked in self._instructions:
            routine, slots, _ = linked
            self.is_empty = False
            if ANSWER_REGISTER in slots[routine.operand_count if routine else 1 :]:
                self.wrote_answer = True
            yield linked


def _traced(reader: ProgramReader, processor: Processor) -> Iterator[Linked]:
    for instruction in reader:
        processor.recycle_literals()
        yield processor.link(instruction, reader.name)
        # The processor asks for the next instruction only once this one has run.
        try:
            results = [str(processor.text(register.number)) for register in instruction.outputs]
        except RunError as error:
            error.at(reader.name, instruction.line)
            raise
        comment = f"  # {', '.join(results)}" if results else ""
        print(f"{instruction.line:>5}  {instruction!s:28}{comment}".rstrip(), file=sys.stderr)
