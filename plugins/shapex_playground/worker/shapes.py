"""The methods behind the Factory view's shape."""

from contextlib import suppress

from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_core import Context, InputError, Kind, Quadrant, Registry, Shape, ShapexError
from shapex_playground.worker.values import Json, figure, shown

_NO_COLOR = "-"


class Palette(BridgeMethod):
    """Give each kind's picture, for the brush."""

    name = "palette"

    def call(self, request: Request, color: str) -> dict[str, str]:
        rules = request.registry.rules
        color = color if any(each.letter == color for each in rules.colors) else ""
        parts = [_part(kind, color or rules.colors[0].letter) for kind in rules.kinds]
        return {part.kind: figure(Shape.parse(str(part) * rules.width), rules) for part in parts}


class Pictures(BridgeMethod):
    """Show several values of one type."""

    name = "pictures"

    def call(self, request: Request, texts: list[str], type: str = "shape") -> list[Json]:
        return [shown(text, type, request.registry.rules) for text in texts]


class Codes(BridgeMethod):
    """Read codes as people type them, and say of each what it is or what is wrong with it.

    With `rated`, a code may end in `@BELTS`, which is left for the planner to read.
    """

    name = "codes"

    def call(self, request: Request, texts: list[str], rated: bool = False) -> list[Json]:
        def read(text: str) -> Json:
            code, at, belts = text.partition("@") if rated else (text, "", "")
            try:
                return {"code": f"{Context(request.registry).parse_shape(code)}{at}{belts}"}
            except InputError as error:
                return {"problem": str(error)}

        return list(map(read, texts))


class ShowShape(BridgeMethod):
    """Read a code as people type it, change some of one layer's parts, and take it apart.

    The parts at `positions` become `kind` in `color`; with no kind, they go.
    """

    name = "shape"

    def call(
        self,
        request: Request,
        code: str,
        level: int = 0,
        positions: list[int] | None = None,
        kind: str | None = None,
        color: str = _NO_COLOR,
    ) -> Json:
        registry, rules = request.registry, request.registry.rules
        try:
            shape = Context(registry).parse_shape(code) if code.strip() else None
        except InputError as error:
            fits = [name for name in registry.rule_sets if _fits(code, registry, name)]
            return {"problem": str(error), "fits": fits}
        if positions:
            kinds = {each.letter: each for each in rules.kinds}
            if kind not in (None, *kinds):
                raise ParameterError(f"{kind!r} is not a kind under {rules.name}")
            part = None if kind is None else _part(kinds[kind], color)
            shape = _edited(shape, rules.width, {(level, at): part for at in positions})
        layers = [
            {
                "svg": figure(Shape.parse(str(layer)), rules),
                "parts": [part and str(part) for part in layer.quadrants],
            }
            for layer in (shape.layers if shape else ())
        ]
        return {"shape": shape and shown(str(shape), "shape", rules), "layers": layers}


def _part(kind: Kind, color: str) -> Quadrant:
    return Quadrant(kind.letter, color if kind.colored else _NO_COLOR)


def _edited(
    shape: Shape | None, width: int, changes: dict[tuple[int, int], Quadrant | None]
) -> Shape | None:
    height = max(shape.height if shape else 0, *(level + 1 for level, _ in changes))
    places = [(level, position) for level in range(height) for position in range(width)]
    cells = [changes.get(place, shape.cell(*place) if shape else None) for place in places]
    return Shape.from_cells(cells, width)


def _fits(code: str, registry: Registry, rules: str) -> bool:
    with suppress(ShapexError):
        return bool(Context(registry.with_rules(rules)).parse_shape(code))
    return False
