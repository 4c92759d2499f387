import os
import sys
from argparse import ArgumentParser, Namespace

from shapex_core import Command, Context, InputError, printable, write_file


class ModCommand(Command):
    """Make a shapez 1 mod, with a building for each machine of these plugins.

    The one file holds Python itself, so players need nothing else. The rule set is shapez1 unless
    --rules names another. A plugin given with --plugin is bundled, and gives no buildings.
    """

    name = "mod"
    example = "shapex mod docs/examples/mirror.py -o mirror.js"
    finds_own_rules = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("plugins", nargs="*", metavar="PLUGIN", help="a .py file, or an installed plugin")
        add(
            "-o",
            "--output",
            required=True,
            metavar="MOD.js",
            help="the file to write; name it MOD.asar for the community edition",
        )
        add(
            "--program",
            action="append",
            default=[],
            metavar="FILE",
            help="add a building that runs this program; may be repeated",
        )
        add("--id", help="keeps the buildings apart from other mods'; saves hold it")
        add("--name", help="the name that players see (default: from the plugins)")
        add("--mod-version", default="1.0.0", metavar="VERSION", help="(default: 1.0.0)")
        add("--author", help="the author that players see")
        add("--live", metavar="ADDRESS", help="hold no Python, and ask 'shapex serve --websocket'")
        add("--pyodide", metavar="DIR", help="take Pyodide's files from this folder")

    def run(self, args: Namespace, context: Context) -> None:
        from shapex_mod.asar import pack_asar
        from shapex_mod.builder import build_mod

        if not args.output.endswith((".js", ".asar")):
            problem = "the game loads only files that end in .js, and its community edition .asar"
            raise InputError(problem, source=args.output)
        if not os.path.isdir(os.path.dirname(args.output) or "."):
            raise InputError("cannot write it: there is no such folder", source=args.output)
        with context.divert_prints():
            text = build_mod(
                args.plugins,
                programs=args.program,
                libraries=args.plugin,
                rules=args.rules or "shapez1",
                id=args.id,
                name=args.name,
                version=args.mod_version,
                author=args.author,
                live=args.live,
                pyodide=args.pyodide,
                progress=lambda line: print(line, file=sys.stderr),
            )
        write_file(args.output, pack_asar(text) if args.output.endswith(".asar") else text.encode())
        size = f"{len(text) / 1e6:.1f} MB" if len(text) > 1e6 else f"{len(text) / 1e3:.0f} kB"
        print(printable(f"Wrote {args.output} ({size}). Put it in the game's mods folder."))
