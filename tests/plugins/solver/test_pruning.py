"""The searches skip work. These tests hold each shortcut to what the machines really do."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapex_solver import Options
from shapex_solver.engine.budget import Budget
from shapex_solver.engine.exhaustive import ExhaustiveSearch
from shapex_solver.engine.runner import Runner
from shapex_solver.games.pairs import stackable, swappable
from shapex_solver.games.shapez1.last_inputs import last_input_filter
from tests.plugins.solver.cases import SHORTEST, SHORTEST_SOURCES, random_walk
from tests.strategies import codes, paints, turns

QUADS = ["quad_cut", "quad_paint"]


@pytest.fixture(scope="module")
def shapez1(discovered):
    return discovered.with_rules("shapez1")


def exhaustive_length(code, registry, **options):
    toolset = Options(**options).toolset(registry)
    budget = Budget(effort=100, timeout=None, progress=None)
    runner = Runner(toolset, budget, work=14, colors=lambda machine: sorted({*code} & {*"rgbypcw"}))
    could_finish = last_input_filter([code], toolset.known, max_layers=4)
    search = ExhaustiveSearch(runner, list(map(str, toolset.sources)), [code], could_finish)
    return len(next(filter(None, search.slices())))


@given(
    codes(), codes(), turns, st.lists(paints, min_size=4, max_size=4), st.sets(st.integers(0, 3))
)
def test_the_proof_overlooks_no_last_step(shapez1, code, top, turns, colors, unpainted):
    steps = {
        "cut": [code],
        "rotate": [code, turns],
        "stack": [code, top],
        "paint": [code, colors[0]],
        "quad_cut": [code],
        "quad_paint": [code, *(None if at in unpainted else c for at, c in enumerate(colors))],
    }
    for name, operands in steps.items():
        for made in filter(None, shapez1.machine(name).apply(*operands)):
            inputs = {code, top} if name == "stack" else {code}
            assert made in inputs or all(map(last_input_filter([made], [name], 4), inputs)), name


def test_the_last_step_may_push_layers_off_a_low_shape():
    assert last_input_filter(["CuCuCuCu:RuRuRuRu"], ["stack"], 2)("RuRuRuRu:SuSuSuSu")


def test_a_last_step_is_ruled_out_without_its_machine():
    for goal, code, machine in (
        ("Cu------", "CuRuRuRu", QUADS[0]),
        ("CrCgCrCg", "CuCuCuCu", QUADS[1]),
    ):
        assert last_input_filter([goal], [machine], 4)(code)
        assert not last_input_filter([goal], [], 4)(code)


@pytest.mark.slow
def test_the_exhaustive_search_alone_finds_every_shortest_recipe(stock):
    found = {code: exhaustive_length(code, stock, sources=SHORTEST_SOURCES) for code in SHORTEST}
    assert found == SHORTEST


@pytest.mark.parametrize("seed", range(30))
def test_the_exhaustive_search_matches_any_recipe_with_a_quad_cutter(shapez1, seed):
    rng, sources = random.Random(seed), ["CuRuSuWu"]
    shapes = sources.copy()
    for _ in range(4):
        last, other = shapes[-1], rng.choice(shapes)
        name, *operands = rng.choice(
            [("quad_cut", last), ("cut", last), ("rotate", last, "1"), ("stack", last, other)]
        )
        made = list(filter(None, shapez1.machine(name).apply(*operands)))
        shapes += rng.sample(made, len(made))
    assert exhaustive_length(shapes[-1], shapez1, sources=sources, use=["quad_cut"]) <= 4


@given(codes(), codes())
def test_no_pair_for_the_stock_stacker_is_overlooked(stock, bottom, top):
    (made,) = stock.machine("stack").apply(bottom, top)
    assert (bottom, top) in stackable([bottom, top], [made], max_layers=4)


@pytest.mark.parametrize("rules", ["shapez2", "shapez2-insane", "shapez2-hex"])
def test_no_pair_for_the_machines_of_shapez_2_is_overlooked(discovered, rules):
    game, rng = discovered.with_rules(rules), random.Random(0)
    shapes = random_walk(game, rng, 300)
    for pair in (tuple(rng.sample(shapes, 2)) for _ in range(500)):
        (stacked,) = game.machine("stack").apply(*pair)
        assert pair in stackable(pair, [stacked], game.rules.max_layers)
        swapped, other = game.machine("swap").apply(*pair)
        assert game.machine("swap").apply(*reversed(pair)) == (other, swapped)
        assert not swapped or pair in swappable(pair, [swapped], game.rules.width)


def test_pairs_that_cannot_give_the_goal_are_left_out():
    shapes = ["CuCuCuCu", "RuRuRuRu", "SuSu----"]
    assert [*stackable(shapes, ["CuCuCuCu:SuSu----"], max_layers=4)] == [("CuCuCuCu", "SuSu----")]
    assert [*swappable(shapes, ["SuSuRuRu"], width=4)] == [("SuSu----", "RuRuRuRu")]
