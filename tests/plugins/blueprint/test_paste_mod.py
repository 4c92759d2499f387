"""The mod under Node, in a stand-in for the game."""

import json
from base64 import b64encode
from pathlib import Path
from textwrap import fill

from shapex_blueprint import blueprint, paste_mod
from shapex_core import parse_program
from tests.plugins.blueprint.simulator import MODELS, Building, Factory, Model, decode, rate, row
from tests.plugins.blueprint.test_custom_machines import registry_with
from tests.plugins.blueprint.test_layouts import QUARTER
from tests.support import STORED_1_2, run_process


def paste(node, *texts):
    stand_in = Path(__file__).with_name("paste_game.cjs")
    return json.loads(run_process(*node, stand_in, stdin=json.dumps([paste_mod(), texts])).answer)


def packed(*data, name=b""):
    return f">>>4{b64encode(bytes([0, len(name), *name, *data])).decode()}<<<"


def test_the_command_writes_the_mod(shapex, tmp_path):
    assert "Wrote" in shapex("blueprint", "--mod", tmp_path / "paste.js").answer
    assert (tmp_path / "paste.js").read_text() == paste_mod()


def test_a_string_is_picked_up_by_its_middle_however_it_was_copied(node, game):
    found = blueprint(parse_program(QUARTER, game), game)
    buildings = decode(found.string)
    middle_x, middle_y = (max(each[axis] for each in buildings) // 2 for axis in (1, 2))
    expected = [[code, x - middle_x, y - middle_y, *turns] for code, x, y, *turns in buildings]
    untidy = f"$ shapex blueprint\r\n{fill(found.string, 80)}\r\n\r\n{found.text()}"
    custom = packed(0, 0, 0, 0x22, 0x11, 0, 0, name=b"shapex_mirror")
    assert paste(node, found.string, untidy, custom, "CuCuCuCu") == [
        expected,
        expected,
        [["shapex_mirror", 1, 1, 1, 1]],
        None,
    ]


def test_the_strings_of_release_1_2_are_pasted_as_working_factories(node):
    samples = json.loads((STORED_1_2 / "blueprints.json").read_text())
    models = MODELS | {"shapex_weave": Model("weave", 0, row(2))}
    for sample, held in zip(samples, paste(node, *(s["string"] for s in samples)), strict=True):
        left, top = (min(each[axis] for each in held) for axis in (1, 2))
        buildings = [Building(code, x - left, y - top, *turns) for code, x, y, *turns in held]
        assert len(buildings) == sample["entities"]
        factory = Factory(sample, registry_with(), buildings, models)
        assert rate(factory, [sample["target"]], sample["belts"]) >= 0.99


def test_a_bad_string_gets_a_message(node):
    belt = packed(0, 0, 0, 0, 0, 1)
    causes = {
        belt[:-3]: "damaged",
        belt[:-5] + "<<<": "damaged",
        ">>>4A<<<": "damaged",
        packed(): "damaged",
        packed(0, 0, 1, 0, 0, 1): "damaged",
        packed(0, 0, 1, 0, 0, 1, 0, 0, 1): "damaged",
        packed(0, 0, 0, 0, 0x40, 1): "damaged",
        packed(0, 0, 0, 0, 0, 26): "damaged",
        packed(0, 0, 0, 0, 0, 200): "damaged",
        packed(0, 0, 0, 0, 0, 0, 0, name=b"<b>kiln"): "has the building ?b?kiln",
        belt.replace("4", "7", 1): "needs the mod Blueprint Strings",
        ">>>4" + "A" * 300_000 + "<<<": "too large",
    }
    for message, cause in zip(paste(node, *causes), causes.values(), strict=True):
        assert cause in message
