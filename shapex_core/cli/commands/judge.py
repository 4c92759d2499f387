from argparse import ArgumentParser, Namespace

from shapex_core.cli.command import Command
from shapex_core.cli.context import Context
from shapex_core.cli.streaming import Stream
from shapex_core.errors import printable
from shapex_core.formats.judge import ANSWER_REGISTER, REGISTER_COUNT, JudgeReader
from shapex_core.vm.processor import Processor

# A judge must give the same answer every time, even if a plugin's machine rolls dice.
JUDGE_SEED = 0


class Judge(Command):
    """Run a program in the judge format, and print R100.

    The input is a line 'N M', then N shapes for R1 to RN, then M instructions:

      1 i j k   cut Ri: its west half to Rj, its east half to Rk
      2 i j k   rotate Ri clockwise by k quarter turns, into Rj
      3 i j k   stack Rj on Ri, into Rk
      4 i j k   paint Ri in the colour k, into Rj

    Only the stock plugins and those named by --plugin are loaded.
    """

    name = "judge"
    example = "shapex judge docs/examples/logo.txt"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument(
            "--strict", action="store_true", help="enforce the problem's own limits and layout"
        )

    def run(self, args: Namespace, context: Context) -> None:
        processor = Processor(context.registry, REGISTER_COUNT)
        with context.open(args.file, strict=args.strict) as source, context.divert_prints():
            reader = JudgeReader(source, source.next_line("the header 'N M'"), context.registry)
            Stream(reader, processor, source.name, JUDGE_SEED, watch=False).run()
            answer = processor.text(ANSWER_REGISTER)
        print(printable(str(answer)))
