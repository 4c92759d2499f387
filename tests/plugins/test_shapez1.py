import pytest

from shapex_core.testing import check_machine
from tests.support import wrong_rows

EXTRAS = ["quad_cut", "quad_paint", "unstack", "analyze", "mix"]


def test_recorded_results_of_the_game(discovered):
    assert wrong_rows("shapez1", discovered) == []


@pytest.mark.parametrize("name", EXTRAS)
def test_machines_pass_the_kit_and_stay_in_their_rule_set(discovered, name):
    check_machine(name, discovered.with_rules("shapez1"))
    assert name not in discovered.machines


def test_a_mixed_colour_feeds_the_stock_painter(shapex):
    program = "rules shapez1\nr1, r2 = analyze Sr------\nr3 = mix r1 b\nr100 = paint r2 r3"
    assert shapex("run", stdin=program).answer == "SpSpSpSp"


def test_the_judge_takes_the_rule_set_only_when_given_the_plugin(shapex):
    text, rules = "1 1\nCrCrCrCr\n4 1 100 u", ["--rules", "shapez1"]
    assert "unknown rule set" in shapex("judge", *rules, stdin=text).refusal
    assert shapex("judge", *rules, "--plugin", "shapex_shapez1", stdin=text).answer == "CuCuCuCu"


def test_an_error_names_the_rule_set_that_has_a_machine(shapex):
    assert "it belongs to the rule set shapez1" in shapex("apply", "unstack", "Cu------").refusal
