"""The file that a player gets."""

import shutil

from shapex_mod import pack_python
from tests.plugins.mod.game import BARE, play
from tests.support import EXAMPLES, run_process

MIRROR = EXAMPLES / "mirror.py"


def test_the_command_writes_a_mod_that_runs(shapex, node, pyodide, tmp_path):
    mod = tmp_path / "mirror.js"
    answer = shapex("mod", MIRROR, "-o", mod, "--pyodide", pyodide).answer
    assert answer.startswith(f"Wrote {mod} (")
    assert play(node, mod, [("make", "shapex_mirror", "CrRg----")]) == [["----RgCr"]]


def test_a_mod_can_be_built_inside_pyodide(node, pyodide, tmp_path):
    folder = shutil.copytree(pyodide, tmp_path / "shared")
    shutil.copy(MIRROR, folder)
    packages = "shapex_mod", "shapex_bridge", "shapex_draw", "shapex_shapez1"
    (folder / "library.zip").write_bytes(pack_python(packages))
    code = """if True:
        import pathlib, sys
        sys.path.insert(0, "/shared/library.zip")
        from shapex_mod import build_mod
        pathlib.Path("mod.js").write_text(build_mod(["mirror.py"], pyodide="."))
    """
    assert run_process(*node, BARE, folder, code).answer == ""
    steps = [("make", "shapex_mirror", "CrRg----")]
    assert play(node, folder / "mod.js", steps) == [["----RgCr"]]
