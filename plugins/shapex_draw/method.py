from shapex_bridge import BridgeMethod, Request


class DrawMethod(BridgeMethod):
    """Draw a shape as SVG."""

    name = "draw"

    def call(self, request: Request, code: str) -> dict[str, str]:
        from shapex_draw.picture import draw

        registry = request.registry
        return {"svg": draw(registry.value_type().parse(code), rules=registry.rules).svg}
