import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapex_core import Color, InputError, Kind, Layer, Registry, RunError, Shape
from shapex_core.testing import check_machine
from shapex_shapez2 import SHAPEZ2, SHAPEZ2_HEX, SHAPEZ2_INSANE, Physics
from tests.strategies import codes
from tests.support import EXAMPLES, plugin, wrong_rows

each_rule_set = pytest.mark.parametrize(
    "rules", [SHAPEZ2, SHAPEZ2_INSANE, SHAPEZ2_HEX], ids=lambda rules: rules.name
)


def stable_shapes(rules):
    parts = [f"{rules.kinds[0].letter}u", f"{rules.kinds[1].letter}r", "P-", "cr", "cb"]
    shapes = codes(rules.max_layers, rules.width, parts).map(Shape.parse)
    return shapes.map(lambda shape: Physics(rules).settle(shape.layers)).filter(bool)


def test_recorded_results_of_the_model(discovered):
    assert wrong_rows("shapez2", discovered) == []


@each_rule_set
def test_machines_pass_the_kit(discovered, rules):
    registry = discovered.with_rules(rules.name)
    ours = [each for each in registry.machines.values() if each.plugin == "shapez2"]
    assert len(ours) == 9
    assert {o.opcode: o.name for o in ours if o.opcode} == {
        1: "cut",
        2: "rotate",
        3: "stack",
        4: "paint",
    }
    for operation in ours:
        check_machine(operation.name, registry, runs=50)


@each_rule_set
def test_stable_inputs_give_stable_results_that_turn_with_them(discovered, rules):
    machines, physics = discovered.with_rules(rules.name).machines, Physics(rules)

    @given(stable_shapes(rules), stable_shapes(rules), st.integers(1, rules.width - 1))
    def check(one, other, turns):
        calls = {
            "cut": [one],
            "half_destroy": [one],
            "pin_push": [one],
            "rotate": [one, turns],
            "paint": [one, "g"],
            "crystal": [one, "g"],
            "stack": [one, other],
            "swap": [one, other],
        }
        for name, inputs in calls.items():
            results = machines[name].call(*inputs)
            assert all(physics.is_stable(shape.layers) for shape in results if shape), name
            if name in ("stack", "pin_push"):
                turned = machines[name].call(*(shape.rotate(turns) for shape in inputs))
                assert turned == (results[0] and results[0].rotate(turns),)

    check()


def test_parts_held_from_the_side_survive(shapex):
    code = "HbHbHb------:----FgFgFg--:Gr------GrGr"
    assert (
        shapex("apply", "pin_push", code, "--rules", "shapez2-hex").answer == f"P-P-P-------:{code}"
    )


def test_settling_and_shattering_serve_a_mods_machine():
    physics = Physics(SHAPEZ2)
    layers = Shape.parse("crcb--Cu:--cg----:--Ru----").layers
    broken = physics.shatter(layers, 0, 0)
    assert list(map(str, broken)) == ["------Cu", "--------", "--Ru----"]
    assert (physics.is_stable(layers), physics.is_stable(broken)) == (True, False)
    assert physics.settle(broken) == Shape.parse("--Ru--Cu")
    assert physics.shatter(layers, 0, 3) == layers
    for misuse in (
        lambda: physics.shatter(layers, 0, 4),
        lambda: physics.settle([Layer([None] * 6)]),
    ):
        with pytest.raises(InputError):
            misuse()


def test_a_kind_that_a_mod_adds_is_ordinary():
    registry = Registry(["shapex_shapez2", plugin(kinds=[Kind("L", "leaf")])], "shapez2")
    assert registry.machine("stack").apply("Cu------", "LuLu----") == ("Cu------:LuLu----",)
    assert registry.machine("paint").apply("LuP-cgXr", "k") == ("LkP-cgXr",)


@pytest.mark.parametrize("row", ["cmw", "cyw", "myw", "wwk", "wku", "kkk", "krr", "ukk", "ryr"])
def test_mixing_is_that_of_the_current_game(shapex, row):
    one, other, mixed = row
    for colors in (one, other), (other, one):
        assert shapex("apply", "mix", *colors, "--rules", "shapez2").answer == mixed


def test_a_colour_that_a_mod_adds_does_not_mix():
    registry = Registry(["shapex_shapez2", plugin(colors=[Color("o", "orange")])], "shapez2")
    with pytest.raises(RunError, match="how 'o' mixes is not known"):
        registry.machine("mix").apply("o", "u")


@pytest.mark.parametrize(
    ("rules", "code", "fitting"),
    [
        ("shapex", "P-P-CmCm", "shapez2 or shapez2-insane"),
        ("shapez2", "CpCpCpCp", "shapex or shapez1"),
        ("shapez2", "HuHuHuHuHuHu", "shapez2-hex"),
        ("shapez2", ":".join(["CuCuCuCu"] * 5), "shapez2-insane"),
    ],
)
def test_an_error_names_the_rule_set_that_fits(shapex, rules, code, fitting):
    refusal = shapex("apply", "cut", code, "--rules", rules).refusal
    assert refusal.endswith(f"it is valid under the rule set {fitting}")


def test_case_is_never_guessed_where_it_could_mean_a_crystal(shapex):
    def turned(code, rules):
        return shapex("apply", "rotate", code, "1", "--rules", rules)

    assert turned("cc--Cc--", "shapez2").answer == "--cc--Cc"
    assert "'U' is not a colour" in turned("CU------", "shapez2").refusal
    assert turned("huP-GR------", "shapez2-hex").answer == "--HuP-Gr----"
    assert "'C' is not a kind" in turned("CuCuCuCuCuCu", "shapez2-hex").refusal


def test_a_clash_with_the_chosen_game_is_an_error_not_its_removal(shapex, tmp_path):
    rival = tmp_path / "rival.py"
    rival.write_text((EXAMPLES / "mirror.py").read_text().replace('"mirror"', '"swap"'))
    refusal = shapex("machines", "--rules", "shapez2", "--plugin", rival).refusal
    assert "machine name 'swap' is claimed" in refusal
