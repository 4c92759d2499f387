"""The cubing problem."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from shapex_compare.problems.base import Problem, lines_of, one_changed, shorter
from shapex_core import Registry

Scramble = tuple[str, ...]
Scrambles = tuple[Scramble, ...]
_MOVES = [face + way for face in "UDFBLR" for way in "+-"]
_MOST_CASES, _MOST_MOVES = 100, 1000
_FEW_MOVES = 12


class CubeProblem(Problem[Scrambles]):
    name = "cube"
    default_cases = 40
    largest_every = 20

    def __init__(self) -> None:
        super().__init__(Registry(["shapex_machines", "shapex_cube"]))

    def invent(self, dice: Random, largest: bool) -> Scrambles:
        if largest:
            return tuple(_scramble(dice, _MOST_MOVES) for _ in range(_MOST_CASES))
        longest = dice.choice((3, 8, 30, 200))
        count = dice.choice((1, 2, 5, 12))
        return tuple(_scramble(dice, dice.randint(1, longest)) for _ in range(count))

    def read(self, content: bytes) -> Scrambles:
        scrambles: list[list[str]] = []
        for word in " ".join(lines_of(content)).upper().split()[1:]:
            if word.isdigit():
                scrambles.append([])
            else:
                scrambles[-1].append(word)
        return tuple(map(tuple, scrambles))

    def write(self, given: Scrambles) -> str:
        return f"{len(given)}\n" + "".join(f"{len(each)}\n{' '.join(each)}\n" for each in given)

    def smaller(self, given: Scrambles) -> Iterator[Scrambles]:
        yield from shorter(given)
        yield from one_changed(given, shorter)
        yield from one_changed(given, _without_two)


def _scramble(dice: Random, length: int) -> Scramble:
    """Some scrambles repeat moves, or keep to a few faces, as solutions with shortcuts need."""
    moves = _MOVES if dice.random() < 0.7 else dice.sample(_MOVES, dice.randint(2, 5))
    longest_run = dice.choice((1, 1, 5))
    scramble: list[str] = []
    while len(scramble) < length:
        scramble += [dice.choice(moves)] * dice.randint(1, longest_run)
    return tuple(scramble[:length])


def _without_two(scramble: Scramble) -> Iterator[Scramble]:
    """A move and the one that undoes it can only go together."""
    if 2 < len(scramble) <= _FEW_MOVES:
        yield from combinations(scramble, len(scramble) - 2)
