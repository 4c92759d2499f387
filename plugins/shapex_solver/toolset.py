"""Chooses the machines that a recipe may use."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from shapex_core import InputError, Operation, PluginError, Registry
from shapex_solver.patterns import MAX_LAYERS, WIDTH
from shapex_solver.workshop import makes_shapes

_STOCK_MACHINES = {"cut", "rotate", "stack", "paint"}
# Under these the other machines work on wire signals, or are ones that players may not have yet.
_STOCK_RULES = "shapex", "shapez1"


class Toolset(NamedTuple):
    registry: Registry
    """Without the plugins that are merely installed."""
    operations: list[Operation]
    has_stock: bool
    """The four stock machines are there, on shapes of the usual size."""
    only_stock: bool
    """And there is no other, so the solver knows exactly what can be made."""


def choose_tools(registry: Registry, use: Collection[str]) -> Toolset:
    used_plugins = {registry.machine(name).plugin for name in use}
    installed = {plugin.name for plugin in registry.plugins if plugin.discovered}
    registry = _without_unneeded(registry, installed - used_plugins)
    is_stock_game = registry.rules.name in _STOCK_RULES
    for name in use:
        _check_usable(registry.machine(name))

    def is_offered(operation: Operation) -> bool:
        is_game_extra = is_stock_game and _package(operation) == "shapex_shapez1"
        return operation.plugin not in installed and not is_game_extra

    operations = [
        operation
        for operation in registry.machines.values()
        if makes_shapes(operation)
        and not operation.stateful
        and (operation.name in use or is_offered(operation))
    ]
    stock = {operation.name for operation in operations if _package(operation) == "shapex_machines"}
    rules = registry.rules
    has_stock = stock == _STOCK_MACHINES and (rules.width, rules.max_layers) == (WIDTH, MAX_LAYERS)
    only_stock = has_stock and is_stock_game and len(operations) == len(stock)
    return Toolset(registry, operations, has_stock, only_stock)


def _without_unneeded(registry: Registry, unwanted: set[str]) -> Registry:
    """Leave plugins out, except those whose value types the remaining ones depend on."""
    staying = {plugin.name for plugin in registry.plugins if not plugin.error} - unwanted

    def without(*names: str) -> Registry | None:
        with suppress(PluginError):
            smaller = registry.without(*names)
            if not any(plugin.error for plugin in smaller.plugins if plugin.name in staying):
                return smaller
        return None

    if smaller := without(*unwanted) if unwanted else registry:
        return smaller
    for name in sorted(unwanted):
        registry = without(name) or registry
    return registry


def _package(operation: Operation) -> str:
    return type(operation.machine).__module__.partition(".")[0]


def _check_usable(operation: Operation) -> None:
    if not makes_shapes(operation):
        raise InputError(f"{operation.name} makes no shape, so no recipe can use it")
    if operation.stateful:
        raise InputError(f"{operation.name} has memory or dice, so no recipe can rely on it")
    for port in operation.operands:
        if port.type.name != "shape" and not port.type.examples:
            raise InputError(
                f"{operation.name}: the value type {port.type.name} has no examples to try"
            )
