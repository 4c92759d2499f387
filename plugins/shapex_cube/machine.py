"""The cube as a value in the VM."""

from typing import Annotated

from shapex_core import Machine, ValueType
from shapex_cube.cube import Cube
from shapex_cube.moves import PROBLEM_MOVES, Move, fold_case, parse_move

CUBE_TYPE = ValueType(
    "cube", Cube, Cube.parse, literal=False, examples=["solved"], fold_case=str.lower
)
MOVE_TYPE = ValueType("move", Move, parse_move, examples=sorted(PROBLEM_MOVES), fold_case=fold_case)


class Turner(Machine):
    """Turn one face of a Rubik's cube."""

    name = "turn"

    def run(self, cube: Cube, move: Move) -> Annotated[Cube, "turned"]:
        return cube.turn([move])
