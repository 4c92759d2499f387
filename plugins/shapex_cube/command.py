from argparse import ArgumentParser, Namespace

from shapex_core import Command, Context, InputError
from shapex_cube.cube import Cube


class CubeCommand(Command):
    """Turn a Rubik's cube.

    The input is a count of cases; then for each a count of moves, and moves such as U+ or L-.
    Each case starts solved, and prints its up face.
    """

    name = "cube"
    example = (
        "shapex cube docs/examples/cube.txt\n"
        'shapex cube --moves "R U R\' U2"\n'
        'shapex cube --moves "[F: [R, U]] (M2 U)2" --scheme wca'
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument("--strict", action="store_true", help="enforce the problem's limits")
        parser.add_argument(
            "--moves", help="make these moves, in cubers' notation, and print the cube unfolded"
        )
        parser.add_argument(
            "--scheme", choices=["wca"], help="with --moves: start with white up and green in front"
        )

    def run(self, args: Namespace, context: Context) -> None:
        if args.moves is None:
            if args.scheme:
                raise InputError("--scheme goes with --moves (the problem's cube has red in front)")
            _print_up_faces(args, context)
        elif args.file is not None or args.strict:
            raise InputError("--moves goes with neither a FILE nor --strict (quote all the moves)")
        else:
            _print_net(args, context)


def _print_up_faces(args: Namespace, context: Context) -> None:
    from shapex_cube.problem import LONGEST_LINE, read_cubes

    with context.open(args.file, strict=args.strict, longest_line=LONGEST_LINE) as source:
        faces = ["\n".join(cube.face("U")) + "\n" for cube in read_cubes(source)]
    print("".join(faces), end="")


def _print_net(args: Namespace, context: Context) -> None:
    from shapex_cube.net import unfold
    from shapex_cube.notation import read_algorithm

    cube = Cube()._rearranged(read_algorithm(args.moves, "--moves").places)
    print(unfold(cube, colored=context.use_color, wca=args.scheme == "wca"))
