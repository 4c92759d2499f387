from argparse import ArgumentParser, Namespace
from io import BytesIO

from shapex_core import Command, Context, InputError, Source
from shapex_cube.cube import Cube
from shapex_cube.net import unfold
from shapex_cube.problem import LONGEST_LINE, read_cubes

# Web pages and word processors curl the apostrophe of R'.
_APOSTROPHES = dict.fromkeys([0x2018, 0x2019, 0x2032], "'")


class CubeCommand(Command):
    """Turn a Rubik's cube.

    The input is a count of cases; then for each a count of moves, and moves such as U+ or L-.
    Each case starts solved, and prints its up face.
    """

    name = "cube"
    example = 'shapex cube docs/examples/cube.txt\nshapex cube --moves "R U R\' U2"'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument("--strict", action="store_true", help="enforce the problem's limits")
        parser.add_argument("--moves", help="make these moves, and print the whole cube unfolded")

    def run(self, args: Namespace, context: Context) -> None:
        if args.moves is None:
            with context.open(args.file, strict=args.strict, longest_line=LONGEST_LINE) as source:
                faces = ["\n".join(cube.face("U")) + "\n" for cube in read_cubes(source)]
            print("".join(faces), end="")
        elif args.file is not None or args.strict:
            raise InputError("--moves goes with neither a FILE nor --strict (quote all the moves)")
        else:
            typed = args.moves.translate(_APOSTROPHES).encode(errors="replace")
            moves = " ".join(text for _, text in Source(BytesIO(typed), "--moves"))
            print(unfold(Cube().turn(moves), colored=context.use_color))
