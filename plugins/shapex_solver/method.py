from typing import Literal

from shapex_bridge import BridgeMethod, ParameterError, Request
from shapex_solver.solver import DEFAULT_TIMEOUT, solve

MAX_SECONDS = 30


class SolveMethod(BridgeMethod):
    """Find a program that makes a shape."""

    name = "solve"

    def call(
        self,
        request: Request,
        target: str,
        sources: list[str] | None = None,
        format: Literal["readable", "judge"] = "readable",
        timeout: float = DEFAULT_TIMEOUT,
        use: list[str] | None = None,
    ) -> dict[str, object]:
        if not 0 <= timeout <= MAX_SECONDS:
            raise ParameterError(f"timeout must be a number from 0 to {MAX_SECONDS}")
        solution = solve(
            target,
            request.registry,
            sources=sources,
            timeout=timeout,
            use=use or (),
            progress=lambda seconds, best: request.check_client(),
        )
        return {
            "status": solution.status,
            "program": solution.text(format) if solution.program else None,
            "reason": solution.reason,
            "shortest": solution.shortest,
        }
