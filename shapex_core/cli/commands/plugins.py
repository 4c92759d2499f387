from argparse import Namespace

from shapex_core.cli.command import Command
from shapex_core.cli.commands.table import print_table
from shapex_core.cli.context import Context


class Plugins(Command):
    """List the plugins, what each adds under a rule set, and why any failed."""

    name = "plugins"
    example = "shapex plugins --plugin docs/examples/combiner.py"

    def run(self, args: Namespace, context: Context) -> None:
        rows = [("NAME", "ORIGIN", "PROVIDES")]
        for plugin, additions in context.registry._tables.contributions.items():
            provides = ", ".join(additions) or "nothing under this rule set"
            state = f"FAILED: {plugin.error}" if plugin.error else provides
            rows.append((plugin.name, plugin.origin, state))
        print_table(rows)
