import os
import sys
from argparse import ArgumentParser, Namespace

from shapex_core import Command, Context, InputError, printable, write_file

_RULES = "shapez1"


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
            help="the file to write; .asar is for the community edition, and .svg or .png only "
            "draws the buildings",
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
        is_picture = args.output.lower().endswith((".svg", ".png"))
        if not (is_picture or args.output.endswith((".js", ".asar"))):
            problem = "the game loads only files that end in .js, and its community edition .asar"
            raise InputError(f"{problem} (.svg or .png draws the buildings)", source=args.output)
        if not os.path.isdir(os.path.dirname(args.output) or "."):
            raise InputError("cannot write it: there is no such folder", source=args.output)
        with context.divert_prints():
            lines = _draw(args) if is_picture else _build(args)
        print(*map(printable, lines), sep="\n  ")


def _draw(args: Namespace) -> list[str]:
    from shapex_mod.preview import draw_sheet
    from shapex_mod.sources import Sources

    sources = Sources(args.plugins, args.plugin, args.program, args.rules or _RULES)
    draw_sheet(sources, _tell).save(args.output)
    return [f"Wrote {args.output}, a picture of the buildings."]


def _build(args: Namespace) -> list[str]:
    from shapex_mod.asar import pack_asar
    from shapex_mod.builder import build_mod
    from shapex_mod.preview import listing
    from shapex_mod.script import data_of

    text = build_mod(
        args.plugins,
        programs=args.program,
        libraries=args.plugin,
        rules=args.rules or _RULES,
        id=args.id,
        name=args.name,
        version=args.mod_version,
        author=args.author,
        live=args.live,
        pyodide=args.pyodide,
        progress=_tell,
    )
    write_file(args.output, pack_asar(text) if args.output.endswith(".asar") else text.encode())
    size = f"{len(text) / 1e6:.1f} MB" if len(text) > 1e6 else f"{len(text) / 1e3:.0f} kB"
    done = f"Wrote {args.output} ({size}). Put it in the game's mods folder."
    return [done, *listing(data_of(text))]


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr)
