"""From plugins and programs to the text of a mod."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from shapex_core import InputError, Registry, __version__, printable
from shapex_mod.building import Building
from shapex_mod.design import Design
from shapex_mod.manifest import Manifest, check_playable
from shapex_mod.npm import Progress
from shapex_mod.payload import Payload
from shapex_mod.pinned import PYODIDE
from shapex_mod.script import script
from shapex_mod.sources import PathLike, Sources, loose_file

_ID = re.compile("[a-z0-9][a-z0-9_-]{0,59}")
_VERSION = re.compile("[0-9A-Za-z][0-9A-Za-z.+_-]{0,39}")


def build_mod(
    plugins: Iterable[PathLike] = (),
    *,
    programs: Iterable[PathLike] = (),
    libraries: Iterable[PathLike] = (),
    rules: str = "shapez1",
    id: str | None = None,
    name: str | None = None,
    version: str = "1.0.0",
    author: str | None = None,
    live: str | None = None,
    pyodide: PathLike | None = None,
    progress: Progress | None = None,
) -> str:
    """Return the text of a shapez 1 mod, as `shapex mod` writes it; or raise a `ShapexError`.

    Each machine of the `plugins` (files' paths or modules' names) and each of the `programs`
    (paths) becomes a building. `libraries` are plugins that are bundled and give no buildings.
    With `live`, the address of `shapex serve --websocket`, the mod holds no Python.
    `progress` gets lines for the user, warnings among them.

    Given a `pyodide` folder that has the files of `PYODIDE`, this needs no network, process or
    thread, and so also runs inside Pyodide.
    """

    def tell(line: str) -> None:
        if progress:
            progress(printable(line))

    _check_options(id, version, live)
    sources = Sources(plugins, libraries, programs, rules)
    registry = sources.registry
    check_playable(registry.rules)
    designs = sources.designs()
    payload = Payload(sources.plugins)  # Also for a live mod, which is a rehearsal of the real one.
    _warn_of_strays(registry, designs, tell)
    for file in filter(None, map(loose_file, sources.plugins)):
        if b"__file__" in file.read_bytes():
            tell(f"warning: {file.name} uses __file__, but only a package brings its data files")
    # Saves hold the buildings' ids, so no file's name or order may be part of them.
    prefix = f"shapex_{id.replace('-', '_')}" if id else "shapex"
    manifest = Manifest(registry, prefix, sources.folders, tell)
    buildings = list(map(manifest.building, designs))
    data = {
        "id": id or re.sub("[^a-z0-9_]+", "-", "-".join(["shapex", *sources.names]).lower())[:60],
        "name": name or ", ".join(sources.names).replace("_", " ").capitalize(),
        "version": version,
        "author": author or "an unnamed author",
        "rules": registry.rules.name,
        "kinds": manifest.kinds(),
        "colors": manifest.colors(),
        "mixes": manifest.mixes(),
        "buildings": buildings,
    }
    heading = f"A mod for shapez 1, made by shapex-vm {__version__}. Put it in the mods folder."
    if live is not None:
        return script("live", data | {"address": live}, [heading])
    python = payload.data(PYODIDE.fetch(pyodide, progress=tell))
    return script("embedded", data | python, [heading, *payload.notices()])


def _check_options(id: str | None, version: str, live: str | None) -> None:
    # The game makes file names and style sheets of these two.
    if id is not None and not _ID.fullmatch(id):
        raise InputError(f"a mod's id is up to 60 of a-z, 0-9, - and _, not {id!r}")
    if not _VERSION.fullmatch(version):
        raise InputError(f"a mod's version is written like 1.2.0, not {version!r}")
    if live is not None and not _is_address(live):
        raise InputError(
            f"{live!r} is not what 'shapex serve --websocket' prints "
            "(such as ws://127.0.0.1:8765/?token=secret)"
        )


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        is_local = parts.hostname in ("127.0.0.1", "localhost")
        return parts.scheme == "ws" and is_local and bool(parts.port) and "token=" in parts.query
    except ValueError:
        return False


def _warn_of_strays(registry: Registry, designs: list[Design], tell: Progress) -> None:
    known = {*registry.machines, *(design.name for design in designs)}
    for stray in sorted(Building.offered(registry).keys() - known):
        tell(f"warning: Building({stray!r}) names no machine or program")
