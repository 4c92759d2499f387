from shapex_bridge import BridgeMethod, Request
from shapex_draw.picture import draw


class DrawMethod(BridgeMethod):
    """Draw a shape as SVG."""

    name = "draw"

    def call(self, request: Request, code: str) -> dict[str, str]:
        registry = request.registry
        return {"svg": draw(registry.value_type().parse(code), rules=registry.rules).svg}
