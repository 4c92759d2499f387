"""What cannot become a mod is refused when it is built, with the reason."""

import sys

import pytest

from shapex_core import PluginError
from shapex_mod import Building
from tests.plugins.mod.conftest import write_plugin
from tests.support import EXAMPLES

MIRROR = EXAMPLES / "mirror.py"
MACHINE = """
class Odd(Machine):
    name = "odd"

    def run(self, {}:
        {}
"""
SOUND = MACHINE.format("shape: Shape) -> Shape", "return shape")
NINE = ", ".join(f"s{number}: Shape" for number in range(9))
OFFER = "register_extensions = hookimpl(lambda: [Building({})])"
PICTURE = OFFER.format('"odd", picture={!r}')


@pytest.fixture
def refusal(shapex, tmp_path, monkeypatch):
    """No Pyodide is at hand, so each refusal must come before the download."""
    monkeypatch.setattr("shapex_mod.NpmPackage.fetch", None)

    def refusal(*words):
        said = shapex("mod", "-o", tmp_path / "mod.js", *words).refusal
        assert not (tmp_path / "mod.js").exists()
        return said

    return refusal


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("", "no machine under the rule set shapez1 (return one from register_machines)"),
        (SOUND + OFFER.format('"Odd"'), "odd: Building: its name 'Odd' must be a lower-case word"),
        (SOUND + OFFER.format('"odd", pins={"found": "left"}'), "return a NamedTuple"),
        (MACHINE.format("shape: Shape) -> int", "return 1"), "belts carry only shapes and colours"),
        (MACHINE.format(f"{NINE}) -> Shape", "return s0"), "it needs 9 belts on one side (8 fit)"),
        ("import sqlite3" + SOUND, "line 4: cannot bundle sqlite3"),
        (MACHINE.format("shape: Shape) -> Shape", "import resvg_py"), "cannot bundle resvg_py"),
        (
            MACHINE.format("shape: Shape) -> Shape", "import nowhere"),
            "line 8: cannot bundle nowhere",
        ),
        (SOUND + PICTURE.format("gone.png"), "gone.png: the picture of odd cannot be read"),
        (SOUND + PICTURE.format("odd.py"), "is neither a whole PNG nor an SVG"),
    ],
    ids=lambda text: text[:30],
)
def test_a_plugin(refusal, tmp_path, source, reason):
    assert reason in refusal(write_plugin(tmp_path / "odd.py", source))


@pytest.mark.parametrize(("deed", "warns"), [("1 / 0", True), ("raise InputError('no')", False)])
def test_a_crash_in_a_trial_is_a_warning_and_a_refusal_is_not(shapex, tmp_path, deed, warns):
    body = f"if shape.height > 1: {deed}\n        return shape"
    plugin = write_plugin(tmp_path / "odd.py", MACHINE.format("shape: Shape) -> Shape", body))
    result = shapex("mod", plugin, "-o", tmp_path / "m.js", "--live=ws://127.0.0.1:1/?token=a")
    assert result.status == 0
    assert ("a trial with CrCrCrCr:RwRwRwRw failed" in result.err) is warns


def test_a_loose_file_is_warned_of_its_data_and_leaves_no_path(shapex, tmp_path):
    plugin = write_plugin(tmp_path / "shapex_shapez1.py", "HERE = __file__" + SOUND)
    result = shapex("mod", plugin, "-o", tmp_path / "m.js", "--live=ws://127.0.0.1:1/?token=a")
    assert "only a package brings its data files" in result.err
    assert '"id": "shapex-shapex_shapez1-' in (tmp_path / "m.js").read_text()


@pytest.mark.parametrize("line", ["type Pair = int", "word = f'{'a'}'", "word = f'{\"\\n\"}'"])
def test_syntax_that_is_too_new(refusal, tmp_path, line):
    reason = refusal(write_plugin(tmp_path / "odd.py", line + SOUND))
    assert "line 4" in reason
    assert ("runs Python 3.11" if sys.version_info >= (3, 12) else "SyntaxError") in reason


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("r2 = rotate r1 1", "it never writes r100"),
        ("r100 = paint r1 r1", "line 1: the input r1 is read both as shape and as paint"),
        ("rules shapez2\nr100 = pin_push r1", "shapez2"),
    ],
)
def test_a_program(refusal, tmp_path, program, reason):
    (tmp_path / "odd.txt").write_text(program)
    assert reason in refusal("--program", tmp_path / "odd.txt")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--id ../up", "a mod's id is"),
        ("--mod-version <b>", "a mod's version is"),
        ("--live ws://example.org:1/?token=a", "is not what 'shapex serve --websocket' prints"),
        ("--plugin shapez2 --rules shapez2", "does not fit shapez 1"),
        ("-o mod.txt", "only files that end in .js"),
        ("-o nowhere/mod.js", "there is no such folder"),
    ],
)
def test_an_option(refusal, options, reason):
    assert reason in refusal(MIRROR, *options.split())


@pytest.mark.parametrize(
    "facts", [{"title": " "}, {"speed": 0}, {"speed": True}, {"unlock_level": 1.5}, {"picture": 1}]
)
def test_the_facts_of_a_building(facts):
    with pytest.raises(PluginError, match=f"building odd: its {next(iter(facts))} must be"):
        Building("odd", **facts)
