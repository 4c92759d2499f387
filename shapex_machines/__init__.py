"""The `shapex` rule set. Its four machines are the plugins in this package's modules."""

from shapex_core import Color, Kind, Rules, Shape, hookimpl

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
