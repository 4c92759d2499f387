from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_core import InputError, Program, parse_program


class BlueprintMethod(BridgeMethod):
    """Place a factory for shapez 1, as a string to paste into the game."""

    name = "blueprint"

    def call(
        self,
        request: Request,
        target: str | None = None,
        program: str | None = None,
        belts: float = 1,
        level: int | None = None,
        sources: list[str] | None = None,
        also: list[str] | None = None,
        use: list[str] | None = None,
        without: list[str] | None = None,
        any_rotation: bool = False,
        effort: float | None = None,
        timeout: float | None = None,
    ) -> dict[str, object]:
        import attrs

        from shapex_blueprint.designer import blueprint
        from shapex_solver import Options

        if (target is None) == (program is None):
            raise ParameterError("give either target or program")
        search = {"sources": sources, "also": also, "use": use, "without": without}
        options = Options.from_request(
            any_rotation=any_rotation, effort=effort, timeout=timeout, **search
        )
        return blueprint(
            _parsed(program or "", request) if target is None else target,
            request.registry,
            belts=belts,
            level=level,
            progress=lambda *_: request.check_client(),
            **attrs.asdict(options, recurse=False),
        ).as_json()


def _parsed(text: str, request: Request) -> Program:
    program = parse_program(text, request.registry)
    if request.rules and program.rules not in (None, request.rules):
        raise InputError(f"the program needs the rule set {program.rules}, not {request.rules}")
    return program
