"""A finished picture, and the picture of some shapes."""

import os

import attrs

from shapex_core import InputError, Rules, Shape, ShapexError, write_file
from shapex_draw import svg
from shapex_machines import SHAPEX

MARGIN = 12
_SHAPES_A_ROW = 8
_PNG_ZOOM = 2


@attrs.frozen
class Picture:
    """An SVG document. It displays by itself in Jupyter."""

    svg: str = attrs.field(repr=False)

    def png(self) -> bytes:
        """Render it. This needs the `png` extra."""
        try:
            import resvg_py
        except ImportError as error:
            raise ShapexError(
                'PNG needs an extra: python -m pip install "shapex-vm[png]"'
            ) from error
        return bytes(resvg_py.svg_to_bytes(svg_string=self.svg, zoom=_PNG_ZOOM))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an `.svg` or a `.png` file."""
        name = os.fspath(path)
        if not name.lower().endswith((".svg", ".png")):
            raise InputError("a picture's name must end in .svg or .png", source=name)
        content = self.png() if name.lower().endswith(".png") else self.svg.encode()
        write_file(name, content)

    def _repr_svg_(self) -> str:
        return self.svg


def draw(*shapes: Shape | str, rules: Rules = SHAPEX) -> Picture:
    """Draw shapes, or their codes, side by side, each above its code."""
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules object, such as registry.rules, not {rules!r}")
    if not shapes:
        raise InputError("there is no shape to draw")
    checked = [rules.parse(each) if isinstance(each, str) else rules.check(each) for each in shapes]
    row_height = svg.SHAPE_SIZE + svg.LINE_HEIGHT * max(s.height for s in checked) + MARGIN
    elements = []
    for index, shape in enumerate(checked):
        row, column = divmod(index, _SHAPES_A_ROW)
        x, top = MARGIN + (column + 0.5) * svg.CELL_WIDTH, MARGIN + row * row_height
        elements += [
            svg.figure(shape, rules, x, top),
            svg.caption(str(shape), x, top + svg.SHAPE_SIZE),
        ]
    width = 2 * MARGIN + min(len(checked), _SHAPES_A_ROW) * svg.CELL_WIDTH
    return Picture(svg.document(width, top + row_height, elements))
