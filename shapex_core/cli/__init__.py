"""The `shapex` command. Its own subcommands are a plugin like any other."""

from shapex_core.cli.apply import Apply
from shapex_core.cli.judge import Judge
from shapex_core.cli.machines import Machines
from shapex_core.cli.new_plugin import NewPlugin
from shapex_core.cli.plugins import Plugins
from shapex_core.cli.run import Run
from shapex_core.command import Command
from shapex_core.hookspecs import hookimpl


@hookimpl
def register_commands() -> list[Command]:
    return [Judge(), Run(), Apply(), Machines(), Plugins(), NewPlugin()]
