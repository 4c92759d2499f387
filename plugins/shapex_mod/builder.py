"""From plugins and programs to the text of a mod."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from shapex_core import InputError, __version__, printable
from shapex_mod.contents import Contents
from shapex_mod.design import title_of
from shapex_mod.manifest import Manifest
from shapex_mod.names import check_names, default_id, stem_of
from shapex_mod.npm import Progress
from shapex_mod.payload import Payload
from shapex_mod.pinned import PYODIDE
from shapex_mod.rehearsal import rehearse
from shapex_mod.script import script
from shapex_mod.sources import PathLike, Sources, loose_file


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
    thread, and so also runs inside Pyodide. Where Node is installed, the mod is tried under it.
    """
    told: set[str] = set()

    def tell(line: str) -> None:
        if progress and line not in told:  # A machine with two buildings has one set of faults.
            told.add(line)
            progress(printable(line))

    check_names(id, version)
    if live is not None and not _is_address(live):
        raise InputError(
            f"{live!r} is not what 'shapex serve --websocket' prints "
            "(such as ws://127.0.0.1:8765/?token=secret)"
        )
    sources = Sources(plugins, libraries, programs, rules)
    contents = Contents(sources, tell)
    payload = Payload(sources.plugins)  # Also for a live mod, which stands for the real one.
    for file in filter(None, map(loose_file, sources.plugins)):
        if b"__file__" in file.read_bytes():
            tell(f"warning: {file.name} uses __file__, but only a package brings its data files")
    stem = None if id else stem_of(sources.names)
    traits = [name or "", author or "", *sources.names, *sources.first_machines]
    data = {
        "id": default_id(stem, traits) if stem else id,
        "stem": stem,
        "name": name or title_of(", ".join(sources.names)) or "Unnamed mod",
        "description": contents.summary,
        "version": version,
        "author": author or "an unnamed author",
        **Manifest(contents, id, sources.folders, tell).data(),
    }
    heading = f"A mod for shapez 1, made by shapex-vm {__version__}. Put it in the mods folder."
    if live is not None:
        return script("live", data | {"address": live}, [heading])
    data |= payload.data(PYODIDE.fetch(pyodide, progress=tell))
    rehearse(data, tell)
    return script("embedded", data, [heading, *payload.notices()])


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        is_local = parts.hostname in ("127.0.0.1", "localhost")
        return parts.scheme == "ws" and is_local and bool(parts.port) and "token=" in parts.query
    except ValueError:
        return False
