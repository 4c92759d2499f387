from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_core import parse_program


class PlanMethod(BridgeMethod):
    """Plan a factory for a shape, or price a program."""

    name = "plan"

    def call(
        self,
        request: Request,
        target: str | None = None,
        program: str | None = None,
        belts: float = 1,
        sources: list[str] | None = None,
        use: list[str] | None = None,
    ) -> dict[str, object]:
        from shapex_plan.planner import plan

        registry = request.registry
        if target is not None and program is None:
            return plan(target, registry, belts=belts, sources=sources, use=use or ()).as_json()
        if program is None or target is not None:
            raise ParameterError("give either target or program")
        return plan(parse_program(program, registry), registry, belts=belts).as_json()
