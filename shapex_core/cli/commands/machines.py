from argparse import Namespace

from shapex_core.cli.command import Command
from shapex_core.cli.commands.table import print_table
from shapex_core.cli.context import Context
from shapex_core.machine.operation import Operation
from shapex_core.machine.signature import Port


class Machines(Command):
    """List the machines of a rule set, and the plugins that provide them.

    A type with '?' may be None, one in brackets may be left out, and '|' joins a union's types.
    """

    name = "machines"
    example = "shapex machines --plugin docs/examples/mirror.py"

    def run(self, args: Namespace, context: Context) -> None:
        operations = sorted(
            context.registry.machines.values(), key=lambda o: (o.opcode is None, o.opcode or 0)
        )
        heading = "OPCODE", "NAME", "OPERANDS", "OUTPUTS", "PLUGIN", "DESCRIPTION"
        print_table([heading, *map(_row, operations)])


def _row(operation: Operation) -> tuple[str, ...]:
    return (
        "-" if operation.opcode is None else str(operation.opcode),
        operation.name,
        _types(operation.operands),
        _types(operation.outputs),
        operation.plugin,
        operation.description,
    )


def _types(ports: tuple[Port, ...]) -> str:
    return " ".join(map(_type, ports)) or "-"


def _type(port: Port) -> str:
    name = port.type.name + "?" * port.optional
    return name if port.required else f"[{name}]"
