import os
import shutil
import subprocess
import sys
from importlib import resources
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, run_process, unavailable

HERE = Path(__file__).parent


def test_the_client_over_both_transports(node, address, serve_command):
    client = resources.files("shapex_bridge") / "client.js"
    result = run_process(
        *node, HERE / "client_check.js", client, address, *serve_command, timeout=60
    )
    assert (result.status, result.out) == (0, "done\n"), result.err


def test_vscode_jsonrpc_works_unchanged(node, serve_command):
    packages = ROOT / ".ci" / "js" / "node_modules"
    if not packages.exists():
        unavailable("needs 'npm install' in .ci/js")
    environment = os.environ | {"NODE_PATH": str(packages)}
    check = HERE / "vscode" / "check.cjs"
    assert run_process(*node, check, *serve_command, env=environment, timeout=60).answer == "done"


@pytest.mark.slow
def test_the_csharp_client_under_mono(serve_command, tmp_path):
    if not (shutil.which("mcs") and shutil.which("mono")):
        unavailable("needs Mono and its compiler, mcs")
    client, program = resources.files("shapex_bridge") / "ShapexClient.cs", tmp_path / "check.exe"
    flags = "-warnaserror", "-langversion:7", f"-out:{program}"
    assert run_process("mcs", *flags, client, HERE / "ClientCheck.cs").answer == ""
    arguments = subprocess.list2cmdline(serve_command[1:])
    assert run_process("mono", program, serve_command[0], arguments, timeout=120).answer == "done"


@pytest.mark.slow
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
