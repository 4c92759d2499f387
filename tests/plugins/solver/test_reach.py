"""Mixed patches, scaffold for custom machines, small closures and the Vortex."""

import pytest

from shapex_core import Registry
from shapex_machines.stock import STOCK
from shapex_plan import plan
from shapex_solver import Cost, solve
from tests.plugins.plan.conveyor import check
from tests.plugins.solver.cases import PATCHES, SHAPEZ2_BUILDINGS, buildings
from tests.support import EXAMPLES, LOGO


@pytest.fixture
def second(discovered):
    return discovered.with_rules("shapez2")


@pytest.mark.parametrize(("code", "sources", "most"), PATCHES)
def test_patches_give_the_cheapest_tree(second, code, sources, most):
    cost = Cost(SHAPEZ2_BUILDINGS, uses_up=True)
    found = solve(code, second, sources=sources, cost=cost, effort=0)
    assert buildings(found.program, SHAPEZ2_BUILDINGS) <= most


@pytest.mark.parametrize(
    ("rules", "code", "source", "length"),
    [
        ("shapez2", "CuCuCuCu", "CuCuRuRu", 2),
        ("shapez2", "SrSrSuSu", "SuSuCuRu", 3),
        ("shapez2-hex", "HuHuHuHuHuHu", "GuHuHuHuFuFu", 4),
        ("shapez1", "CrRr----", "RuSuWuCu", 3),
    ],
)
def test_the_first_recipe_from_a_patch_is_short(discovered, rules, code, source, length):
    assert solve(code, discovered.with_rules(rules), sources=[source], effort=0).length == length


def test_a_patch_with_crystal_or_a_traded_kind_misleads_nothing(second):
    for code, source in [
        ("CuCucrcr", "crcrcrCu"),
        ("XrCgCgXr", "XrCuRuRu"),
        ("CuP-CuP-", "CuP-----"),
    ]:
        assert solve(code, second, also=[source], effort=0).status == "solved"


def test_a_plan_for_shapez_1_uses_the_patches(discovered):
    registry, sources = discovered.with_rules("shapez1"), ["WuRuRuCu", "CuCu--Cu"]
    found = plan("WuWuRgRg", registry, sources=sources, effort=0.3)
    check(found.as_json(), registry, sources=sources)
    assert found.total <= 37


@pytest.mark.parametrize("code", ["----Rg--:Rg------", "WrCy--Cr:----Cc--:Sg----Cr"])
def test_a_custom_machine_cuts_scaffold_away(code):
    registry = Registry([*STOCK, EXAMPLES / "laser_cutter.py"])
    assert "laser_cut" in solve(code, registry, effort=0).text()


def test_a_small_closure_is_a_proof(stock):
    options = {"sources": ["SuSuCuRu"], "without": ["stack"]}
    found = solve("ScScScSc", stock, **options)
    assert (found.status, "none of the 64 shapes" in found.reason) == ("impossible", True)
    options["sources"] = ["SuSu----:CuCu----"]
    assert solve("--ScSc--:--CcCc--", stock, **options).status == "solved"


def test_a_custom_machine_voids_that_proof():
    registry = Registry([*STOCK, EXAMPLES / "laser_cutter.py"])
    options = {"sources": ["Su------"], "without": ["stack"], "effort": 0}
    assert solve("ScSc----", registry, **options).status == "gave_up"


@pytest.mark.parametrize(
    ("code", "instead"),
    [
        (LOGO, "RuCwP-Cw:----Ru--"),
        ("Cu------:--Cu----:----Cu--", "CuP-P---:--CuP---:----Cu--"),
        ("CuCu----:--CuP---:----Cu--", "CuCuP---:--CuP---:----Cu--"),
        ("Cu------:--P-----", None),  # No part stands above the gap.
        ("Cu------:--Xr----", None),  # A pin would hold it, but no source has it.
    ],
)
def test_the_vortex_takes_pins_for_gaps(second, code, instead):
    found = plan(code, second, effort=0)
    assert (found.status, found.as_json()["instead"]) == ("impossible", instead)
    assert found.reason.endswith("the Vortex takes it as the same goal") == bool(instead)


def test_no_stand_in_without_a_pin_pusher(second):
    assert solve(LOGO, second, without=["pin_push"]).instead is None
