import os
from collections import defaultdict
from itertools import count
from random import Random

import pytest

from shapex_core import InputError, Kind, Machine, Registry, Shape
from shapex_machines import SHAPEX
from shapex_machines.cutter import Cutter
from shapex_machines.painter import Painter
from shapex_machines.rotator import Rotator
from shapex_machines.stacker import Stacker
from shapex_machines.stock import STOCK
from shapex_shapez1 import SHAPEZ1
from shapex_solver import Cost, solve
from shapex_solver.engine.search import Search
from shapex_solver.games.shapez1.feasibility import Patterns
from tests import support
from tests.plugins.solver.cases import PATTERNS, SHAPEZ2_BUILDINGS, buildings, coloured, made_by
from tests.support import LOGO, ROCKET, plugin, run_process

SPIRAL = "Ru------:----Ru--:--Ru----:------Ru"
CHESSBOARD = "CrCwCrCw:CwCrCwCr"


def machines_in(solution):
    return {each.machine for each in solution.program.instructions} - {None}


@pytest.mark.parametrize(
    ("code", "rules"), [(ROCKET, "shapex"), ("RuCmRm--:RuCcCuRu:RuRuRuRu:P-P-P---", "shapez2")]
)
@pytest.mark.slow
def test_the_answer_depends_on_neither_the_clock_nor_the_hash_seed(
    shapex, monkeypatch, code, rules
):
    words = "solve", code, "--rules", rules
    monkeypatch.setattr("shapex_solver.engine.budget.monotonic", count(step=1000).__next__)
    on_a_slow_computer = shapex(*words).answer
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        assert run_process(*support.SHAPEX, *words, env=environment).answer == on_a_slow_computer


def test_a_timeout_does_obey_the_clock(stock, monkeypatch):
    improved = solve(ROCKET, stock).length
    monkeypatch.setattr("shapex_solver.engine.budget.monotonic", count(step=1000).__next__)
    assert (
        solve(ROCKET, stock, timeout=5).length == solve(ROCKET, stock, effort=0).length > improved
    )


def test_more_machines_never_give_a_longer_recipe(discovered):
    registry = discovered.with_rules("shapez1")
    uses = [], ["quad_cut"], ["quad_paint"], ["quad_cut", "quad_paint"]
    none, cut, paint, both = (solve(CHESSBOARD, registry, use=use).length for use in uses)
    assert both <= min(cut, paint) <= max(cut, paint) <= none == 10
    assert paint == 3


@pytest.mark.parametrize("machine", ["quad_cut", "quad_paint"])
def test_an_attempt_goes_the_same_whatever_machines_follow_it(discovered, monkeypatch, machine):
    def recording(search, toolset, lesser):
        attempt = original(search, toolset, lesser)
        outcomes[frozenset(toolset.machines)].append((attempt.length, attempt.budget.spent))
        return attempt

    original, outcomes = Search._attempt, defaultdict(list)
    monkeypatch.setattr(Search, "_attempt", recording)
    for use in [machine], ["quad_cut", "quad_paint"]:
        solve(LOGO, discovered.with_rules("shapez1"), use=use)
    repeated = [each for each in outcomes.values() if len(each) == 2]
    assert len(repeated) == 2
    assert all(first == second for first, second in repeated)


def test_two_sources_that_share_their_halves(stock):
    code = "----RgRg:----SgSg:----RuRu:----SrSr"
    assert solve(code, stock, sources=["RuRuRuRu", "SuSuSuSu"]).length == 5


def test_without_leaves_a_machine_out(discovered):
    registry = discovered.with_rules("shapez2")
    assert "swap" in machines_in(solve("RuCuRuCu", registry, effort=0))
    solution = solve("RuCuRuCu", registry, without=["swap"])
    assert "swap" not in machines_in(solution)
    assert made_by(solution, registry) == "RuCuRuCu"
    assert "only pin_push makes one" in solve("P-P-P-P-", registry, without=["pin_push"]).reason


def test_any_rotation_saves_the_last_turn(stock):
    assert solve("Cu----Cu", stock).length == 2
    solution = solve("Cu----Cu", stock, any_rotation=True)
    assert (solution.length, made_by(solution, stock)) == (1, str(solution.target))
    assert solution.target in map(Shape.parse("Cu----Cu").rotate, range(4))


def test_a_changed_stock_machine_is_not_taken_for_the_games():
    machines = [Cutter(), Rotator(), Stacker(2), Painter()]
    registry = Registry(["shapex_machines", plugin(machines=machines)])
    assert made_by(solve("CuCuCuCu:RrRr----", registry), registry) == "CuCuCuCu:RrRr----"
    assert solve("CuCuCuCu:RuRuRuRu:SuSuSuSu", registry).status == "gave_up"


def test_a_derived_rule_set_keeps_the_proofs():
    registry = Registry([*STOCK, plugin(rules=[SHAPEX.derive("same")])], "same")
    assert solve(SPIRAL, registry).status == "impossible"


@pytest.mark.parametrize(("layers", "makeable"), [(1, 15), (2, 236), (3, 3391)])
def test_a_lower_limit_of_layers_keeps_the_promise(layers, makeable):
    """The counts are of all that repeated use of the stock machines reaches."""
    low = SHAPEZ1.derive("low", max_layers=layers)
    registry, rng = Registry([*STOCK, "shapex_shapez1", plugin(rules=[low])], "low"), Random(0)
    patterns = [pattern for pattern in PATTERNS if pattern < 16**layers]
    possible = set(filter(Patterns(layers).can_make, patterns))
    assert len(possible) == makeable
    for pattern in [*rng.sample(patterns, 15), *{0x421, 0x431}.intersection(patterns)]:
        status = solve(coloured(pattern, rng), registry, effort=0).status
        assert status == ("solved" if pattern in possible else "impossible")


def test_a_derived_rule_set_uses_no_wire_machine():
    registry = Registry([*STOCK, "shapex_shapez1", plugin(rules=[SHAPEZ1.derive("mine")])], "mine")
    assert machines_in(solve("WuWuWuWu", registry)) <= {"cut", "rotate", "stack"}
    assert machines_in(solve("WuWuWuWu", registry, use=["analyze"])) >= {"analyze"}


def test_a_machine_that_makes_new_kinds_needs_no_help():
    class Press(Machine):
        name = "press"

        def run(self, shape: Shape) -> Shape:
            return Shape.parse(str(shape).replace("C", "L").replace("R", "T"))

    kinds = [Kind("L", "leaf"), Kind("T", "tooth")]
    registry = Registry([*STOCK, plugin(kinds=kinds, machines=[Press()])])
    solution = solve("LrLrTuTu:TuTuTuTu", registry)
    assert made_by(solution, registry) == "LrLrTuTu:TuTuTuTu"
    assert solution.length <= 7


def test_an_optional_shape_may_be_left_out():
    class Stamp(Machine):
        name = "stamp"

        def run(self, die: Shape | None, shape: Shape) -> Shape:
            return shape if die else Shape.parse(str(shape).replace("C", "S"))

    solution = solve("SuSuSuSu", Registry([*STOCK, Stamp()]), sources=["CuCuCuCu"])
    assert "r100 = stamp None r1" in solution.text()


def test_the_cost_is_a_parameter(discovered):
    registry = discovered.with_rules("shapez2")
    shortest = solve("RuCuRuCu", registry, effort=0)
    cheapest = solve("RuCuRuCu", registry, cost=Cost(SHAPEZ2_BUILDINGS, uses_up=True))
    assert buildings(cheapest.program, SHAPEZ2_BUILDINGS) == 12
    assert buildings(shortest.program, SHAPEZ2_BUILDINGS) >= 12
    assert "swap" not in machines_in(solve("RuRuCuCu", registry, cost=Cost({"swap": 100})))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"effort": -1}, "the effort must be a number, 0 or more, not -1"),
        ({"without": "cut"}, "are lists, even of one"),
        ({"without": ["cutt"]}, "cutt"),
        ({"without": ["cut"], "use": ["cut"]}, "both to be used and to be left out"),
        ({"cost": {"cut": 4}}, "cost must be a Cost"),
        ({"sources": []}, "1 to 50 sources, not 0"),
    ],
)
def test_bad_options(stock, options, reason):
    with pytest.raises(InputError, match=reason):
        solve(LOGO, stock, **options)


@pytest.mark.parametrize("price", [0, -1, float("nan"), "4"])
def test_a_price_is_above_zero(price):
    with pytest.raises(InputError, match="a price must be a number above 0"):
        Cost({"cut": price})
