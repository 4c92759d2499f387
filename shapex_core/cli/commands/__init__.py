"""The built-in commands, which are a plugin like any other."""

from shapex_core.cli.command import Command
from shapex_core.cli.commands.apply import Apply
from shapex_core.cli.commands.judge import Judge
from shapex_core.cli.commands.machines import Machines
from shapex_core.cli.commands.new_plugin import NewPlugin
from shapex_core.cli.commands.plugins import Plugins
from shapex_core.cli.commands.run import Run
from shapex_core.hookspecs import hookimpl


@hookimpl
def register_commands() -> list[Command]:
    return [Judge(), Run(), Apply(), Machines(), Plugins(), NewPlugin()]
