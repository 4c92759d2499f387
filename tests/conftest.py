import importlib
import io
import shutil
import sys
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from shapex_core import Registry  # noqa: E402
from shapex_core.cli.main import main  # noqa: E402
from shapex_machines.stock import STOCK  # noqa: E402
from tests.support import Result, run_process, unavailable  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _bytecode_for_processes(tmp_path_factory):
    """Where Python keeps no bytecode, each of the tests' many processes would compile it all."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(scope="session")
def stock():
    return Registry(STOCK)


@pytest.fixture(scope="session")
def discovered():
    return Registry.discover()


@pytest.fixture
def shapex(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a module as a plugin, with the metadata that pip would write."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    modules = []

    def install(name, source, entry_points=None):
        modules.append(f"{name}_plugin")
        (site / f"{name}_plugin.py").write_text(dedent(source))
        info = site / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(
            entry_points or f"[shapex]\n{name} = {name}_plugin\n"
        )
        importlib.invalidate_caches()
        if metadata := sys.modules.get("importlib.metadata"):
            metadata.FastPath.__new__.cache_clear()  # It trusts the folder's coarse timestamp.

    yield install
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture(scope="session")
def node():
    """The command for a Node that has WebSocket."""
    if program := shutil.which("node"):
        for flags in [], ["--experimental-websocket", "--no-warnings"]:
            if run_process(program, *flags, "-p", "typeof WebSocket").out.strip() == "function":
                return [program, *flags]
    return unavailable("needs Node 20.10 or later")
