"""The site as a set of files: the page, Pyodide, the editor and the packed Python."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import attrs

from shapex_core import InputError, Registry, __version__, write_file
from shapex_mod import PYODIDE, NpmPackage, pack_python
from shapex_playground import gallery

ACE = NpmPackage(
    "ace-builds",
    "1.45.2",
    {
        "LICENSE": "850f545c5254e8c08204edb2a6d50bbb72727c38a82982c17a84bebf6064cdf8",
        "css/ace.css": "2272e3f6e5efac0fed1e2d4815fe2c3223fd6cda22aab6cd397fe6881f49ec13",
        "src-min-noconflict/ace.js": (
            "6430923a29a3d30f94eb321700a56ec12cb8060270831632087d166bbac7aca9"
        ),
        "src-min-noconflict/ext-searchbox.js": (
            "427ec52caf01e02536f8429adeb2baee82cdd122f2c25cf01663959734019773"
        ),
        "src-min-noconflict/mode-python.js": (
            "88eba07c61f5168ebef54323f6e2d31f7e129c05954ea6aa5a3b0a04a2b03aad"
        ),
    },
)
PLUGINS = [
    f"shapex_{name}"
    for name in (
        "blueprint",
        "bridge",
        "cube",
        "draw",
        "mod",
        "plan",
        "shapez1",
        "shapez2",
        "solver",
    )
]
CONTENTS = "contents.json"
# Of what a worker downloads, these are large enough to show in its progress.
_LARGE = "pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", "python.zip"


@attrs.frozen(eq=False)
class Site:
    """`files` gives the content of each file, by its path from the site's root."""

    files: Mapping[str, bytes] = attrs.field(repr=False)

    @classmethod
    def build(cls, folder: str | None, progress: Callable[[str], object]) -> Site:
        """`folder` is the first place in which to look for Pyodide and the editor."""
        files = dict(_walk(resources.files(__package__) / "site"))
        for prefix, package in ("pyodide", PYODIDE), ("ace", ACE):
            fetched = package.fetch(folder, progress=progress)
            files |= {f"{prefix}/{path.rpartition('/')[2]}": fetched[path] for path in fetched}
        files["python.zip"] = pack_python([*PLUGINS, __package__])
        contents = {
            "playground": __version__,
            "downloads": {path: len(files[path]) for path in _LARGE},
            "pyodide": list(PYODIDE.files),
            "ruleSets": Registry(["shapex_machines", *PLUGINS]).rule_sets,
            "shapes": gallery.SHAPES,
            "programs": gallery.programs(),
            "plugins": gallery.plugins(),
        }
        return cls(files | {CONTENTS: json.dumps(contents, indent=1).encode()})

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    def export(self, folder: str) -> None:
        """Write the files. They may replace those of an earlier export, and no others."""
        root = Path(folder)
        taken = [path for path in sorted(self.files) if (root / path).exists()]
        if taken and not _is_export(root):
            problem = f"it already has a {taken[0]}, which would be lost (choose an empty folder)"
            raise InputError(problem, source=folder)
        # The mark of an export goes first, so that one which is cut short can be repeated.
        for path in sorted(self.files, key=lambda path: path != CONTENTS):
            try:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                problem = f"cannot make this folder: {error.strerror}"
                raise InputError(problem, source=str((root / path).parent)) from error
            write_file(root / path, self.files[path])


def _is_export(root: Path) -> bool:
    try:
        return isinstance(json.loads((root / CONTENTS).read_bytes())["playground"], str)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif not entry.name.startswith("."):
            yield prefix + entry.name, entry.read_bytes()
