"""The public surface, a line for each promise. `python -m tests.surface` pins the new ones."""

import inspect
from argparse import SUPPRESS
from importlib import import_module

import attrs

from shapex_bridge import Bridge
from shapex_core import Command, Registry, hookspecs
from shapex_core.cli.arguments import command_parser
from shapex_core.registry.loading import STOCK_MODULES
from shapex_core.registry.plugin import HOOKS
from tests.support import DATA, ROOT

PINNED = DATA / "surface.txt"
PLUGINS = sorted(path.parent.name for path in ROOT.glob("plugins/*/__init__.py"))
MODULES = [
    "shapex_core",
    "shapex_core.testing",
    "shapex_machines",
    "shapex_machines.stock",
    *PLUGINS,
]
NOT_FOR_USERS_TO_MAKE = {
    "Blueprint", "Context", "Operation", "Flow", "Item", "Picture", "Plan", "Plugin", "Port",
    "ProgramReader", "Query", "Request", "Shape", "Solution", "Station", "Step", "Toolset",
}  # fmt: skip


def parameters(name, function):
    """A line for each, so that a new optional parameter breaks no pinned line."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    listed = [parameter for parameter in listed if not parameter.name.startswith("_")]
    named = [p for p in listed if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name}() requires ({', '.join(p.name for p in named if p.default is p.empty)})"
    for position, parameter in enumerate(listed):
        place = "" if parameter.kind is parameter.KEYWORD_ONLY else f" {position}"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name}() takes {parameter.name}, {parameter.kind.description}{place}{default}"


def members(name, cls):
    yield from (f"{name} is a {base.__name__}" for base in cls.__bases__ if base is not object)
    if "__init__" in vars(cls) and cls.__name__ not in NOT_FOR_USERS_TO_MAKE:
        yield from parameters(name, cls.__init__)
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    for member in {*vars(cls), *inspect.get_annotations(cls), *fields}:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isroutine(value := getattr(cls, member, None)):
                yield from parameters(f"{name}.{member}", value)


def library():
    for module in map(import_module, MODULES):
        for export in module.__all__:
            name, value = f"{module.__name__}.{export}", getattr(module, export)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from parameters(name, value)
    for hook in HOOKS:
        yield from parameters(f"hook {hook}", getattr(hookspecs, hook))


def command_line(registry):
    for name, command in Command.offered(registry).items():
        actions = command_parser(command)._actions
        # A hidden option is there only to be refused with a reason.
        for action in (each for each in actions if each.help != SUPPRESS):
            for word in action.option_strings or [action.metavar]:
                yield f"shapex {name} {word} (nargs {action.nargs}, choices {action.choices})"


def vocabulary(registry):
    for chosen in map(registry.with_rules, registry.rule_sets):
        rules = chosen.rules
        yield f"{rules.name}: {rules.width} wide, {rules.max_layers} high"
        yield from (f"{rules.name}: kind {kind.letter}" for kind in rules.kinds)
        yield from (f"{rules.name}: colour {color.letter}" for color in rules.colors)
        yield from (f"value type {name}" for name in chosen.value_types)
        for machine in chosen.machines.values():
            operands, outputs = (
                ", ".join(map(str, p)) for p in (machine.operands, machine.outputs)
            )
            yield f"{rules.name}: {machine.name} [{machine.opcode}] ({operands}) -> ({outputs})"


def bridge(registry):
    for name, method in Bridge(registry)._methods.items():
        yield f"bridge {name} requires ({', '.join(method.required)})"
        for position, parameter in enumerate(method.forms):
            if parameter not in method.required:
                yield f"bridge {name} takes {parameter}"
                yield f"bridge {name} takes {parameter} at position {position}"


def current():
    registry = Registry(["shapex_core.cli.commands", *STOCK_MODULES, *PLUGINS])
    return {*library(), *command_line(registry), *vocabulary(registry), *bridge(registry)}


def pinned():
    return set(PINNED.read_text().splitlines())


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | current())) + "\n")
