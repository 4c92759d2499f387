"""A proof of "impossible" has conditions. Each test here lacks one, and must get no such answer."""

import attrs
import pytest

from shapex_core import Kind, Machine, Registry, Shape
from shapex_machines.stock import STOCK
from shapex_shapez2 import SHAPEZ2
from shapex_solver import solve
from tests.support import plugin

SPIRAL = "Ru------:----Ru--:--Ru----:------Ru"
FLOATING = "Cu------:--Cu----"
UNSWAPPABLE = "Cu------:crCuCu--"


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    """Giving up takes the whole effort."""
    monkeypatch.setattr("shapex_solver.engine.budget.WORK_OF_AN_EFFORT", 30_000)


@attrs.frozen
class Conjure(Machine):
    name = "conjure"
    code: str

    def run(self, shape: Shape) -> Shape:
        return Shape.parse(self.code)


def turned(code):
    return str(Shape.parse(code).rotate(1))


@pytest.mark.parametrize(
    ("rules", "code"), [("shapez1", SPIRAL), ("shapez2", FLOATING), ("shapez2", UNSWAPPABLE)]
)
def test_a_custom_machine_or_a_source_may_give_what_the_game_cannot(discovered, rules, code):
    game = discovered.with_rules(rules)
    assert solve(code, game).status == "impossible"
    assert solve(code, game, also=[turned(code)], effort=0).status == "solved"
    helped = Registry.discover([Conjure(code)], rules)
    assert solve(code, helped, effort=0).status == "solved"


def test_the_analyzer_takes_paint_off(discovered):
    game, sources = discovered.with_rules("shapez1"), ["CrCrCrCr"]
    assert solve("CuCuCuCu", game, sources=sources).status == "impossible"
    assert solve("CuCuCuCu", game, sources=sources, use=["analyze"], effort=0).length == 1


def test_the_patterns_are_not_proved_for_the_unstacker(discovered):
    assert solve(SPIRAL, discovered.with_rules("shapez1"), use=["unstack"]).status == "gave_up"


def test_the_quad_painter_is_a_painter(discovered):
    game = discovered.with_rules("shapez1")
    assert "there is no painter" in solve("CrCrCrCr", game, without=["paint"]).reason
    assert solve("CrCrCrCr", game, without=["paint"], use=["quad_paint"], effort=0).length == 1


def test_a_mods_own_loose_kind_is_beyond_the_proofs():
    peg = Kind("Q", "peg", traits=["loose"])
    rules = SHAPEZ2.derive("pegs", kinds=[*SHAPEZ2.kinds, peg])
    registry = Registry([*STOCK, "shapex_shapez2", plugin(rules=[rules])], "pegs")
    assert solve(FLOATING, registry).status == "impossible"
    assert solve(FLOATING, registry, also=["QuQuQuQu"]).status == "gave_up"


def test_six_layers_of_crystal_are_not_decided():
    rules = SHAPEZ2.derive("tall", max_layers=6)
    registry = Registry([*STOCK, "shapex_shapez2", plugin(rules=[rules])], "tall")
    assert solve(UNSWAPPABLE, registry).status == "gave_up"
