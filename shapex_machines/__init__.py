"""The `shapex` rule set. Its four machines are the plugins in this package's modules."""

from typing import TYPE_CHECKING

from shapex_core import Color, Kind, Rules, Shape, hookimpl

if TYPE_CHECKING:
    # The core imports these by name. Freezers such as PyInstaller follow only import statements.
    from shapex_machines import cutter, painter, rotator, stacker  # noqa: F401

__all__ = ["SHAPEX"]

SHAPEX = Rules(
    "shapex",
    kinds=[Kind("C", "circle"), Kind("R", "rectangle"), Kind("W", "windmill"), Kind("S", "star")],
    colors=[
        Color("r", "red", "#ff666a"),
        Color("g", "green", "#78ff66"),
        Color("b", "blue", "#66a7ff"),
        Color("y", "yellow", "#fcf52a"),
        Color("p", "purple", "#dd66ff"),
        Color("c", "cyan", "#00fcff"),
        Color("w", "white", "#ffffff"),
        Color("u", "uncoloured", "#aaaaaa", paint=False),
    ],
    raw_shapes=map(Shape.parse, ["CuCuCuCu", "RuRuRuRu", "WuWuWuWu", "SuSuSuSu"]),
)


@hookimpl
def register_rules() -> list[Rules]:
    return [SHAPEX]
