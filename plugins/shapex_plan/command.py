import sys
from argparse import ArgumentParser, Namespace

from shapex_core import Command, Context, InputError, Program, printable


class PlanCommand(Command):
    """Plan a factory for a shape: what to build, and how many of each."""

    name = "plan"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", nargs="?", metavar="CODE", help="the shape to make")
        parser.add_argument("--program", metavar="FILE", help="price this program instead")
        parser.add_argument("--belts", type=float, default=1, metavar="N")
        parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
        parser.add_argument("-o", "--output", metavar="CHART", help="draw an .svg or .png file")

    def run(self, args: Namespace, context: Context) -> int:
        import json

        from shapex_plan.planner import plan

        if (args.code is None) == (args.program is None):
            raise InputError("give either a shape code or --program FILE")
        with context.divert_prints():
            if args.program is None:
                found = plan(context.parse_shape(args.code), context.registry, belts=args.belts)
            else:
                with context.open_program(args.program) as reader:
                    program = Program(reader, reader.rules, reader.name)
                found = plan(program, reader.registry, belts=args.belts)
            if found.program and args.output is not None:
                found.chart().save(args.output)
        if args.json:
            print(json.dumps(found.as_json(), indent=2))
        elif found.program:
            print(printable(found.text()))
        else:
            print(printable(str(found.reason)), file=sys.stderr)
        return 0 if found.program else 1
