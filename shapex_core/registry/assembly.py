"""Collects what plugins offer under one rule set, checks it, and settles clashes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import attrs

from shapex_core.cli.command import Command
from shapex_core.errors import PLUGIN_FAULTS, InputError, PluginError, describe, quote
from shapex_core.machine.base import RESERVED_NAME, Machine
from shapex_core.machine.builtin_types import builtin_types
from shapex_core.machine.operation import Operation
from shapex_core.machine.signature import read_signature
from shapex_core.machine.values import ValueType
from shapex_core.registry.plugin import Plugin
from shapex_core.rules import Color, Kind, Rules

T = TypeVar("T")
Offer = tuple[T, Plugin]
_CORE = Plugin("shapex_core", "shapex_core")
_NAME = re.compile("[a-z][a-z0-9_-]*")


class Tables(NamedTuple):
    rules: Rules
    rule_sets: dict[str, Rules]
    value_types: dict[str, ValueType[Any]]
    machines: dict[str, Operation]
    commands: dict[str, Command]
    plugins: tuple[Plugin, ...]
    contributions: dict[Plugin, list[str]]


class _PluginsAtFaultError(Exception):
    def __init__(self, message: str, *parties: Plugin) -> None:
        super().__init__(message)
        self.parties = parties


def assemble(plugins: Iterable[Plugin], rules_name: str) -> Tables:
    """Build the tables. A discovered plugin at fault is left out whole; any other is an error."""
    plugins = list(plugins)
    while True:
        assembly = _Assembly(plugins)
        try:
            return assembly.build(rules_name)
        except _PluginsAtFaultError as fault:
            culprits = [plugin for plugin in fault.parties if assembly.is_expendable(plugin)]
            if not culprits:
                blame = f"plugin {fault.parties[0].name}: " if len(fault.parties) == 1 else ""
                raise PluginError(f"{blame}{fault}") from fault.__cause__
            plugins = [attrs.evolve(p, error=str(fault)) if p in culprits else p for p in plugins]


class _Assembly:
    """One attempt at the tables, which stops at the first fault."""

    def __init__(self, plugins: list[Plugin]) -> None:
        self._plugins = plugins
        self._rule_makers: list[Plugin] = []
        self._contributions: dict[Plugin, list[str]] = defaultdict(list)

    def is_expendable(self, plugin: Plugin) -> bool:
        return plugin.discovered and plugin not in self._rule_makers

    def build(self, rules_name: str) -> Tables:
        rule_offers = self._named("rule set", self._collect("register_rules", Rules))
        rule_sets = {rules.name: rules for rules, _ in rule_offers}
        if rules_name not in rule_sets:
            failures = "".join(
                f"; plugin {p.name} failed: {p.error}" for p in self._plugins if p.error
            )
            known = f"the loaded plugins offer: {', '.join(rule_sets) or 'none'}"
            remedy = "use one, or load its plugin" if rule_sets else "list STOCK among them"
            raise InputError(f"unknown rule set {quote(rules_name)} ({known}; {remedy}){failures}")
        rules = rule_sets[rules_name]
        self._rule_makers = [plugin for other, plugin in rule_offers if rules.extends(other.name)]
        rules = self._extend(rules, next(p for other, p in rule_offers if other is rules))
        rule_sets[rules_name] = rules

        value_types = self._value_types(rules, rule_sets.values())
        machines = self._machines(rules, value_types)
        commands = self._named("command", self._collect("register_commands", Command))
        reports = {p: attrs.evolve(p, discovered=self.is_expendable(p)) for p in self._plugins}
        return Tables(
            rules,
            rule_sets,
            {value_type.name: value_type for value_type in value_types},
            {operation.name: operation for operation in machines},
            {command.name: command for command, _ in commands},
            tuple(reports.values()),
            {report: self._contributions[plugin] for plugin, report in reports.items()},
        )

    def _extend(self, rules: Rules, owner: Plugin) -> Rules:
        def extended(noun: str, own: Iterable[Any], hook: str, expected: type[Any]) -> list[Any]:
            added = self._collect(hook, expected, rules=rules)
            self._credit(noun, [(entry.letter, plugin) for entry, plugin in added])
            offers = [(entry, owner) for entry in own] + added
            return [e for e, _ in _unique(f"{noun} letter", offers, lambda entry: entry.letter)]

        kinds = extended("kind", rules.kinds, "register_kinds", Kind)
        colors = extended("colour", rules.colors, "register_colors", Color)
        return attrs.evolve(rules, kinds=tuple(kinds), colors=tuple(colors))

    def _value_types(self, rules: Rules, rule_sets: Iterable[Rules]) -> list[ValueType[Any]]:
        offers = [(value_type, _CORE) for value_type in builtin_types(rules, rule_sets)]
        offers += self._collect("register_value_types", ValueType, rules=rules)
        offers = _unique("annotation", self._named("value type", offers), lambda t: t.annotation)
        return [value_type for value_type, _ in offers]

    def _machines(self, rules: Rules, value_types: list[ValueType[Any]]) -> list[Operation]:
        offers = self._collect("register_machines", Machine, rules=rules)
        # A machine that is unsound in itself must not get as far as clashing with a sound one.
        signatures = {}
        for machine, plugin in offers:
            with _blaming(plugin, f"machine {type(machine).__name__}"):
                _check_name_and_opcode(machine)
                signatures[id(machine)] = read_signature(machine, value_types)
        replaced = {machine.name for machine, _ in offers if machine.replaces}
        inherited = {m.name: m.opcode for m, _ in offers if m.name in replaced and not m.replaces}
        offers = [(m, plugin) for m, plugin in offers if m.replaces or m.name not in replaced]

        operations = []
        for machine, plugin in self._named("machine", offers, "set replaces = True on one"):
            opcode = inherited.get(machine.name) if machine.opcode is None else machine.opcode
            operation = Operation(
                machine.name, opcode, plugin.name, machine, *signatures[id(machine)]
            )
            operations.append((operation, plugin))
        _unique("opcode", [o for o in operations if o[0].opcode is not None], lambda o: o.opcode)
        return [operation for operation, _ in operations]

    def _collect(self, hook: str, expected: type[Any], **arguments: object) -> list[Offer[Any]]:
        offers = []
        for plugin in self._plugins:
            if plugin._hooks and not plugin.error:
                with _blaming(plugin, hook):
                    found = plugin._hooks.collect(hook, expected, **arguments)
                offers += [(item, plugin) for item in found]
        return offers

    def _named(self, noun: str, offers: list[Offer[Any]], remedy: str = "") -> list[Offer[Any]]:
        """Check the names of the offers, and return them in that order."""
        for item, plugin in offers:
            with _blaming(plugin, f"{noun} {type(item).__name__}"):
                _check_name(item)
        offers = sorted(offers, key=lambda offer: offer[0].name)
        offers = _unique(f"{noun} name", offers, lambda item: item.name, remedy)
        self._credit(noun, [(item.name, plugin) for item, plugin in offers])
        return offers

    def _credit(self, noun: str, names: Iterable[Offer[str]]) -> None:
        for name, plugin in names:
            self._contributions[plugin].append(f"{noun} {name}")


@contextmanager
def _blaming(plugin: Plugin, subject: str) -> Iterator[None]:
    try:
        yield
    except PLUGIN_FAULTS as fault:
        raise _PluginsAtFaultError(f"{subject}: {describe(fault)}", plugin) from fault


def _check_name(item: object) -> None:
    name = getattr(item, "name", None)
    if name is None:
        raise PluginError('it has no name (add name = "...")')
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise PluginError(f"its name {quote(name)} must be a lower-case word, as in 'quad_cut'")


def _check_name_and_opcode(machine: Machine) -> None:
    _check_name(machine)
    if RESERVED_NAME.fullmatch(machine.name):
        raise PluginError(f"its name {machine.name!r} already means something in programs")
    if machine.opcode is not None and (type(machine.opcode) is not int or machine.opcode < 0):
        raise PluginError(f"its opcode {quote(machine.opcode)} must be a whole number, or None")


def _unique(
    noun: str, offers: list[Offer[T]], key: Callable[[T], Hashable], remedy: str = ""
) -> list[Offer[T]]:
    """Keep one offer for each key. The same thing twice is harmless; two things clash."""
    groups: dict[Hashable, list[Offer[T]]] = defaultdict(list)
    for item, plugin in offers:
        groups[key(item)].append((item, plugin))
    for value, rivals in groups.items():
        if not all(_same(rivals[0][0], item) for item, _ in rivals[1:]):
            parties = " and ".join(
                f"{getattr(item, 'name', item)} of plugin {_label(plugin)}"
                for item, plugin in rivals
            )
            way_out = f"{remedy or 'change one'}, or switch a plugin off"
            message = f"{noun} {value!r} is claimed by {parties} ({way_out})"
            raise _PluginsAtFaultError(message, *(plugin for _, plugin in rivals))
    return [min(rivals, key=lambda offer: offer[1].discovered) for rivals in groups.values()]


def _same(one: object, other: object) -> bool:
    return one == other or (type(one) is type(other) and one.__getstate__() == other.__getstate__())


def _label(plugin: Plugin) -> str:
    return plugin.name if plugin.origin == plugin.name else f"{plugin.name} ({plugin.origin})"
