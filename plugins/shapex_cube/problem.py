"""The input of the cubing problem."""

from collections.abc import Iterator

from shapex_core import Source
from shapex_cube.cube import Cube
from shapex_cube.moves import PROBLEM_MOVES, Triples

# Room for the most moves on one line, with wide spacing.
LONGEST_LINE = 8_000_000


def read_cubes(source: Source) -> Iterator[Cube]:
    """Yield the cube that each case leaves."""
    lowest, scale = (1, 1) if source.strict else (0, 1000)
    header, text = source.next_line("the count of cases")
    cases = source.integer(text.strip(), "the count of cases", header, lowest, 100 * scale)
    triples = Triples()
    for case in range(1, cases + 1):
        meaning = f"the count of moves of case {case}"
        first_line, text = source.next_line(meaning)
        word, *rest = [text] if source.strict else text.split(maxsplit=1)
        count = source.integer(word, meaning, first_line, lowest, 1000 * scale)
        yield _read_case(source, count, first_line, "".join(rest), triples)
    source.expect_end(f"the cases that line {header} announces")


def _read_case(source: Source, count: int, line: int, text: str, triples: Triples) -> Cube:
    """`text` is what follows the count on its line."""
    cube, done = Cube(), 0
    announced = f"the {count:,} that line {line} announces"
    while True:
        if places := triples.destinations(text):
            cube, done = cube._rearranged(places), done + text.count(" ") + 1
        else:
            moves = _checked(source, text.split(), line, done, announced)
            cube, done = cube.turn(moves), done + len(moves)
        if done > count:
            raise source.error(f"this makes {done:,} moves, more than {announced}", line)
        if done == count:
            return cube
        line, text = source.next_line(f"move {done + 1:,} of {announced}")


def _checked(source: Source, words: list[str], line: int, done: int, announced: str) -> list[str]:
    moves = [word.upper() for word in words] if source.any_case else words
    for at, move in enumerate(moves):
        if move not in PROBLEM_MOVES:
            raise source.error(
                f"{words[at]!r:.40} cannot be move {done + at + 1:,} of {announced} "
                "(a move is one of U D F B L R, then + or -)",
                line,
            )
    return moves
