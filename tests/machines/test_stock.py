import pytest
from hypothesis import given

from shapex_core import Registry, Rules, Shape
from shapex_core.testing import check_machine
from shapex_machines import SHAPEX
from shapex_machines.stock import STOCK
from tests import model
from tests.strategies import codes, paints, turns
from tests.support import plugin, wrong_rows


def test_recorded_results_of_the_game(stock):
    assert wrong_rows("shapex", stock) == []


def test_opcodes(stock):
    opcodes = {name: operation.opcode for name, operation in stock.machines.items()}
    assert opcodes == {"cut": 1, "rotate": 2, "stack": 3, "paint": 4}


@given(codes(), codes(), turns, paints)
def test_machines_agree_with_the_model(stock, code, top, turns, color):
    assert stock.machine("cut").apply(code) == model.cut(code)
    assert stock.machine("rotate").apply(code, turns) == model.rotate(code, turns)
    assert stock.machine("stack").apply(code, top) == model.stack(code, top)
    assert stock.machine("paint").apply(code, color) == model.paint(code, color)


@given(codes())
def test_four_turns_are_none(stock, code):
    turned = code
    for _ in range(4):
        (turned,) = stock.machine("rotate").apply(turned, "1")
    assert turned == code


@given(codes(max_layers=1))
def test_stacking_the_halves_of_a_flat_shape_restores_it(stock, code):
    halves = stock.machine("cut").apply(code)
    assert stock.machine("stack").apply(*halves) == (code if all(halves) else None,)


@pytest.mark.parametrize("name", ["cut", "rotate", "stack", "paint"])
def test_machines_pass_the_kit(name):
    check_machine(name)


def test_a_derived_rule_set_configures_the_machines():
    wide = SHAPEX.derive("wide", width=6, max_layers=2, raw_shapes=[])
    registry = Registry([*STOCK, plugin(rules=[wide])], "wide")
    ring = Shape.parse("CuRuSuWuCrRr")
    assert registry.machine("cut").apply(str(ring)) == ("------WuCrRr", "CuRuSu------")
    assert registry.machine("rotate").apply(str(ring), "5") == ("RuSuWuCrRrCu",)
    (tower,) = registry.machine("stack").call(ring.overlay(ring, 2), ring)
    assert tower.height == 2


def test_an_unrelated_rule_set_gets_no_stock_machine():
    other = Rules("other", kinds=SHAPEX.kinds, colors=SHAPEX.colors)
    assert Registry([*STOCK, plugin(rules=[other])], "other").machines == {}
