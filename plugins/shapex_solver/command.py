import sys
from argparse import ArgumentParser, Namespace

from shapex_core import Command, Context, printable
from shapex_solver.solution import Solution
from shapex_solver.solver import DEFAULT_TIMEOUT, solve

_STATUS_WIDTH = 60


class SolveCommand(Command):
    """Find a program that makes a shape.

    If there is none, or the search gives up, it says why and exits with status 1.
    """

    name = "solve"
    example = "shapex solve RuCw--Cw:----Ru--\nshapex solve ----RgCr --from CrRg---- --format judge"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", metavar="CODE", help="the shape to make")
        parser.add_argument(
            "--from",
            dest="sources",
            action="append",
            metavar="CODE",
            help="a shape to start from, instead of the raw ones; may be repeated",
        )
        parser.add_argument(
            "--use",
            action="append",
            default=[],
            metavar="MACHINE",
            help="allow this machine too; may be repeated",
        )
        parser.add_argument(
            "--timeout",
            type=float,
            default=DEFAULT_TIMEOUT,
            metavar="SECONDS",
            help="how long to search and improve (default: 1; 0 takes the first recipe)",
        )
        parser.add_argument("--format", choices=["readable", "judge"], default="readable")

    def run(self, args: Namespace, context: Context) -> int:
        with context.divert_prints():
            solution = _solve(args, context)
            text = solution.program and solution.text(args.format)
        if not text:
            print(printable(str(solution.reason)), file=sys.stderr)
            return 1
        print(printable(text))
        return 0


def _solve(args: Namespace, context: Context) -> Solution:
    at_terminal = sys.stderr.isatty()
    try:
        return solve(
            context.parse_shape(args.code),
            context.registry,
            sources=args.sources and list(map(context.parse_shape, args.sources)),
            timeout=args.timeout,
            use=[name.lower() for name in args.use],
            progress=_show_progress if at_terminal else None,
        )
    finally:
        if at_terminal:
            _show_status("")


def _show_progress(seconds: float, best: int | None) -> None:
    if seconds > DEFAULT_TIMEOUT:
        found = "no recipe yet" if best is None else f"best so far: {best} instructions"
        _show_status(f"searching for {seconds:.0f} s; {found}")


def _show_status(text: str) -> None:
    print(f"\r{text:{_STATUS_WIDTH}}\r", end="", file=sys.stderr, flush=True)
