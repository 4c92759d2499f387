from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_core import InputError, Program, parse_program


class PlanMethod(BridgeMethod):
    """Plan a factory for a shape or several, or price a program."""

    name = "plan"

    def call(
        self,
        request: Request,
        target: str | list[str] | None = None,
        program: str | None = None,
        belts: float = 1,
        sources: list[str] | None = None,
        also: list[str] | None = None,
        use: list[str] | None = None,
        without: list[str] | None = None,
        any_rotation: bool = False,
        effort: float | None = None,
        timeout: float | None = None,
        per_minute: float | None = None,
        speeds: dict[str, float] | None = None,
        variants: list[str] | None = None,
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
        given = None if program is None else _parsed(program, request)
        registry = (
            request.registry.with_rules(given.rules) if given and given.rules else request.registry
        )
        try:
            planner = Planner(
                registry,
                options,
                belts,
                per_minute,
                speeds,
                variants or (),
                lambda *_: request.check_client(),
            )
        except InputError as error:
            raise ParameterError(error.message) from error
        return (
            planner.find([] if target is None else target)
            if given is None
            else planner.price(given)
        ).as_json()


def _parsed(text: str, request: Request) -> Program:
    program = parse_program(text, request.registry)
    if request.rules and program.rules not in (None, request.rules):
        raise InputError(f"the program needs the rule set {program.rules}, not {request.rules}")
    return program
