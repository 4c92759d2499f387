"""Chooses the machines and the sources that a recipe may use."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

import attrs

from shapex_core import InputError, Operation, PluginError, Registry, Shape
from shapex_solver.games.recognition import ONLY_IF_NAMED, Game, recognise

_MAX_SOURCES = 50
UNCOLORED = "u"


@attrs.frozen
class Toolset:
    """What a recipe may use. `Options.toolset` makes one."""

    registry: Registry
    """The registry to run recipes on. It lacks the plugins that are merely installed."""
    sources: tuple[Shape, ...]
    machines: Mapping[str, Operation] = attrs.field(hash=False)
    """By name. Each makes shapes, and has neither memory nor dice."""
    game: Game | None
    """The game whose machines the registry has. The stock four are those of `"shapez1"`."""
    known: frozenset[str]
    """The names of those `machines` that are the game's own, unchanged."""

    @property
    def paints(self) -> tuple[str, ...]:
        """The colours that a player can paint with."""
        return tuple(
            color.letter
            for color in self.registry.rules.colors
            if color.paint and not (self.game and color.letter == UNCOLORED)
        )

    @property
    def turns(self) -> tuple[int, ...]:
        """The turns that one rotator can make. That of shapez 2 has three, also in hex."""
        width = self.registry.rules.width
        is_limited = self.game == "shapez2" and "rotate" in self.known
        return (1, width // 2, width - 1) if is_limited else tuple(range(1, width))


def choose_tools(
    registry: Registry,
    sources: Iterable[Shape | str] | None,
    also: Iterable[Shape | str],
    use: Collection[str],
    without: Collection[str],
) -> Toolset:
    for name in without:
        registry.machine(name)
        if name in use:
            raise InputError(f"{name} is named both to be used and to be left out")
    used_plugins = {registry.machine(name).plugin for name in use}
    installed = frozenset(plugin.name for plugin in registry.plugins if plugin.discovered)
    registry = _without_unneeded(registry, installed - used_plugins)
    for name in use:
        _check_usable(registry.machine(name))
    game, known = recognise(registry)
    machines = {
        name: operation
        for name, operation in registry.machines.items()
        if _makes_shapes(operation) and not operation.stateful and name not in without
        if name in use or (operation.plugin not in installed and name not in known & ONLY_IF_NAMED)
    }
    given = [*(registry.rules.raw_shapes if sources is None else sources), *also]
    shapes = tuple(dict.fromkeys(checked_shape(source, registry) for source in given))
    if not 0 < len(shapes) <= _MAX_SOURCES:
        raise InputError(f"a recipe needs 1 to {_MAX_SOURCES} sources, not {len(shapes)}")
    return Toolset(registry, shapes, machines, game, known.intersection(machines))


def checked_shape(value: Shape | str, registry: Registry) -> Shape:
    shape = registry.value_type().parse(value) if isinstance(value, str) else value
    return registry.rules.check(shape)


@lru_cache(maxsize=8)  # Assembling a registry takes longer than many a search.
def _without_unneeded(registry: Registry, unwanted: frozenset[str]) -> Registry:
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


def _makes_shapes(operation: Operation) -> bool:
    return any(m.annotation is Shape for port in operation.outputs for m in port.type.members)


def _check_usable(operation: Operation) -> None:
    if not _makes_shapes(operation):
        raise InputError(f"{operation.name} makes no shape, so no recipe can use it")
    if operation.stateful:
        raise InputError(f"{operation.name} has memory or dice, so no recipe can rely on it")
    for port in operation.operands:
        if port.type.annotation is not Shape and port.required and not port.type.examples:
            raise InputError(
                f"{operation.name}: the value type {port.type.name} has no examples to try"
            )
