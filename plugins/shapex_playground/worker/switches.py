"""The method behind the Factory view's switches."""

from shapex_bridge import BridgeMethod, Request
from shapex_core import InputError, Registry
from shapex_playground.worker.plugin import NAME
from shapex_playground.worker.values import Json


class Switches(BridgeMethod):
    """List the machines that a recipe can use, and tell which it uses unasked."""

    name = "switches"

    def call(self, request: Request) -> list[Json]:
        registry = request.registry
        usual = _tools(registry)
        return [
            {
                "name": name,
                "description": operation.description,
                "usual": name in usual,
                "yours": operation.plugin == NAME,
            }
            for name, operation in registry.machines.items()
            if name in usual or name in _tools(registry, name)
        ]


def _tools(registry: Registry, *use: str) -> set[str]:
    from shapex_solver import Options

    try:
        return set(Options(use=use).toolset(registry).machines)
    except InputError:
        return set()
