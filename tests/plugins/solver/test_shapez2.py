import random
from itertools import product

import pytest

from shapex_solver import solve
from shapex_solver.engine.budget import Budget
from shapex_solver.games.shapez2.columns import column_table
from shapex_solver.games.shapez2.feasibility import Decider
from shapex_solver.games.shapez2.pattern_physics import PatternPhysics
from tests.plugins.solver.cases import DECISIONS, made_by, random_walk


@pytest.fixture(scope="module")
def game(discovered):
    return discovered.with_rules("shapez2")


@pytest.mark.parametrize(
    ("layers", "columns", "halves"), [(3, 47, 1_796), (4, 152, 16_193), (5, 476, 135_074)]
)
def test_the_counts_of_columns_and_halves_are_the_published_ones(layers, columns, halves):
    table = column_table(4, layers)
    decider = Decider(PatternPhysics(4, layers), Budget(None, None, None))
    assert len(table) == columns
    assert sum(map(decider.is_good, product(table, repeat=2))) == halves


@pytest.mark.parametrize("stride", [41, pytest.param(1, marks=pytest.mark.slow)])
def test_the_recorded_decisions(discovered, stride):
    assert len(DECISIONS) == 400
    for rules, code, answer, _ in DECISIONS[::stride]:
        registry = discovered.with_rules(rules)
        solution = solve(code, registry, effort=0)
        if answer == "impossible":
            assert solution.status == "impossible", code
        else:
            assert made_by(solution, registry) == code


@pytest.mark.parametrize("rules", ["shapez2", "shapez2-insane", "shapez2-hex"])
@pytest.mark.slow
def test_what_the_machines_made_gets_a_recipe(discovered, rules):
    registry, rng = discovered.with_rules(rules), random.Random(rules)
    for code in rng.sample(random_walk(registry, rng, 600), 40):
        assert made_by(solve(code, registry, effort=0), registry) == code


@pytest.mark.parametrize(
    ("code", "most"),
    [
        ("RuCuRuCu", 4),
        ("P-P-P-P-", 6),
        ("cmcccccc", 8),
        ("crcrcrcr:CuCucrcr", 3),
        ("RuCmRm--:RuCcCuRu:RuRuRuRu:P-P-P---", 22),
    ],
)
def test_default_lengths(game, code, most):
    solution = solve(code, game)
    assert made_by(solution, game) == code
    assert solution.length <= most


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("Cu------:--Cu----", "the part Cu in layer 2 SE would fall"),
        ("Cr------:crcrcrcr", "its SE column (from the floor up: gap, crystal) cannot be built"),
        ("Cu------:crCuCu--", "the part in layer 2 SW would fall in an east or west half alone"),
    ],
)
def test_the_reason_names_the_place(game, code, reason):
    solution = solve(code, game)
    assert solution.status == "impossible"
    assert reason in solution.reason


def test_a_traded_kind_gets_the_options_that_would_do(shapex):
    words = "solve", "XrXrYbCu:P-P-Xrcg", "--rules", "shapez2", "--effort", "0"
    status, out, err = shapex(*words)
    assert (status, out) == (1, "")
    options = err.partition("(add ")[2].removesuffix(")\n").split()
    assert options == ["--also", "XrXrXrXr", "--also", "YbYbYbYb"]
    assert shapex("run", stdin=shapex(*words, *options).answer).answer == "XrXrYbCu:P-P-Xrcg"


def test_hex_is_called_impossible_only_where_a_part_would_fall_or_a_column_cannot_be(discovered):
    registry = discovered.with_rules("shapez2-hex")
    assert solve("Hu----------:--Hu--------", registry).status == "impossible"
    claw = "P-P-P-P-P-P-:HuHu--------:HucrHuHuHu--:--HuHuHuHu--"
    assert solve(claw, registry, effort=0).status != "impossible"
    assert "E column" in solve("Hu----------:crcrcrcrcrcr", registry).reason
    unknown = solve("Hu----------:HuHuHuHuHuHu:HucrHuHucrHu", registry)
    assert unknown.status == "gave_up"
    assert "--effort" not in unknown.reason


def test_a_source_with_crystal_voids_the_proof(game):
    code = "Cu------:crCuCu--"
    assert solve("Cu------:crCbCb--", game, also=[code], effort=0).length == 1


def test_uncoloured_crystal_is_the_only_use_of_that_colour(game):
    assert solve("CuCucucu", game, sources=["CuCuP-P-"]).length == 1
    assert solve("cucucucu:CuCucucu", game, sources=["P-P-----:CuCu----"]).length == 1
    assert solve("CuCuCuCu", game, sources=["CrCrCrCr"]).status == "impossible"


def test_a_hex_turn_of_two_counts_as_two(discovered):
    registry = discovered.with_rules("shapez2-hex")

    def length(code):
        return solve(code, registry, sources=["HuGu--------"]).length

    assert [length("--" * turns + "HuGu" + "--" * (4 - turns)) for turns in range(1, 5)] == [
        1,
        2,
        1,
        2,
    ]
