from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_core import InputError, Program, parse_program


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
        also: list[str] | None = None,
        use: list[str] | None = None,
        without: list[str] | None = None,
        any_rotation: bool = False,
        effort: float | None = None,
        timeout: float | None = None,
    ) -> dict[str, object]:
        from shapex_plan.planner import Planner
        from shapex_solver import Options

        if (target is None) == (program is None):
            raise ParameterError("give either target or program")
        options = Options.from_request(
            any_rotation=any_rotation,
            effort=effort,
            timeout=timeout,
            sources=sources,
            also=also,
            use=use,
            without=without,
        )
        try:
            planner = Planner(request.registry, belts, options, lambda *_: request.check_client())
        except InputError as error:
            raise ParameterError(error.message) from error
        return planner.plan(_parsed(program or "", request) if target is None else target).as_json()


def _parsed(text: str, request: Request) -> Program:
    program = parse_program(text, request.registry)
    if request.rules and program.rules not in (None, request.rules):
        raise InputError(f"the program needs the rule set {program.rules}, not {request.rules}")
    return program
