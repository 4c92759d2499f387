"""From a command line to an exit status."""

import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress

import shapex_core
from shapex_core.cli import commands as built_in
from shapex_core.cli.arguments import command_parser, overview, shared_options
from shapex_core.cli.context import Context
from shapex_core.errors import InputError, ShapexError, describe, unknown
from shapex_core.registry.loading import STOCK_MODULES, load_plugins
from shapex_core.registry.table import DEFAULT_RULES, Registry

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def console() -> int:
    """The entry point of a `shapex` process."""
    # What is imported by now lives to the end; not collecting it shortens a quick run.
    gc.freeze()
    return main(sys.argv[1:])


def main(words: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a character.
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return PIPE_CLOSED
        if "--debug" in words:
            import traceback

            traceback.print_exc()
        else:
            hint = "" if isinstance(error, ShapexError | OSError) else " (--debug shows where)"
            print(f"{describe(error)}{hint}", file=sys.stderr)
        return BAD_INPUT
    return status


def _is_closed_pipe(error: Exception) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    codes = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


def _dispatch(words: list[str]) -> int:
    name, *rest = words or [""]
    if name == "--version":
        print(f"shapex {shapex_core.__version__}")
        return 0
    options = shared_options(words)
    with _output_diverted():
        plugins = load_plugins(
            [built_in, *STOCK_MODULES, *options.plugin],
            # No installed package may change the judge's answer, or slow its start.
            discover=name != "judge",
            disabled=options.no_plugin,
            # A command may call the hooks again, for another rule set.
            around_hooks=lambda: redirect_stdout(sys.stderr),
        )
        registry = Registry._of(plugins, options.rules or DEFAULT_RULES)
    context = Context(registry, rules_chosen=options.rules is not None)
    context.warn_of_failures(registry)
    commands = registry._tables.commands
    if name in ("-h", "--help"):
        print(overview(commands.values()))
        return 0
    if not name:
        raise InputError(overview(commands.values()))
    if name.startswith("-"):
        raise InputError(f"the command comes first, then options such as {name} (see --help)")
    if name not in commands:
        raise InputError(unknown("command", name, commands))
    command = commands[name]
    return command.run(command_parser(command).parse_intermixed_args(rest), context) or 0


@contextmanager
def _output_diverted() -> Iterator[None]:
    """Send what plugins print as they load to standard error, for it is no part of the answer."""
    saved = None
    with suppress(OSError):
        saved = os.dup(1)
        os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        if saved is not None:
            os.dup2(saved, 1)
            os.close(saved)
