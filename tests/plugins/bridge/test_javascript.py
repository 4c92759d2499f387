import json
import shutil
import sys
from importlib import resources
from pathlib import Path

from tests.support import EXAMPLES, ROOT, run_process, unavailable

HERE = Path(__file__).parent


def test_the_client_over_both_transports(node, address, serve_command):
    client = resources.files("shapex_bridge") / "client.js"
    result = run_process(
        *node, HERE / "client_check.js", client, address, *serve_command, timeout=60
    )
    assert (result.status, result.out) == (0, "done\n"), result.err


def test_the_mod_waits_reconnects_and_caches(node, address, tmp_path):
    mod = tmp_path / "mod.js"
    assert (
        run_process(sys.executable, EXAMPLES / "shapez1_mod" / "build.py", address, mod).answer
        == ""
    )
    result = run_process(*node, HERE / "mod_check.js", mod, timeout=60)
    assert result.status == 0, result.err
    made = [{"item": "----RgCr"}] * 2
    assert json.loads(result.out) == {"outItems": made, "connections": 2, "requests": 1}


def test_the_wheel_runs_under_pyodide(node, tmp_path):
    example = EXAMPLES / "pyodide"
    if not (example / "node_modules").exists():
        unavailable("needs 'npm install' in docs/examples/pyodide")
    # Building leaves files behind, so build a copy.
    leave_out = shutil.ignore_patterns(".*", "tests", "docs", "build", "*.egg-info")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=leave_out)
    built = run_process(sys.executable, "-m", "pip", "wheel", source, "-w", tmp_path / "wheels")
    assert built.status == 0, built.err
    lines = run_process(*node, example / "main.mjs", tmp_path / "wheels").answer.splitlines()
    assert lines[0] == "----RgCr"
    assert lines[-1].startswith("r100 = mirror r1")
