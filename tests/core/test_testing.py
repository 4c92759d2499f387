import re
from itertools import count

import pytest

from shapex_core import InputError, Layer, Machine, Registry, RunError, Shape
from shapex_core.testing import check_machine, check_table
from shapex_machines import SHAPEX
from shapex_machines.stock import STOCK
from shapex_shapez2 import SHAPEZ2, Physics
from tests.support import EXAMPLES

TICKS = count()
FILES = "mirror", "laser_cutter", "quad_stacker", "combiner"


class Custom(Machine):
    name = "custom"

    def __init__(self, behave):
        self.behave = behave

    def run(self, shape: Shape) -> Shape:
        return self.behave(shape)


@pytest.mark.parametrize("name", ["mirror", "laser_cut", "quad_stack", "combine"])
def test_the_example_machines_pass(name):
    check_machine(name, Registry([*STOCK, *(EXAMPLES / f"{file}.py" for file in FILES)]))


def test_a_failing_input_is_shrunk():
    with pytest.raises(AssertionError, match="the limit is 4") as error:
        check_machine(Custom(lambda shape: Shape.from_layers(shape.layers * 2)))
    code = re.match(r"'custom (\S+)' fails", str(error.value))[1]
    assert (code.count(":"), len(re.findall("[A-Z]", code))) == (2, 3)


def refuse(shape):
    raise InputError("no")


@pytest.mark.parametrize(
    ("behave", "message"),
    [
        (lambda shape: (shape, shape), "its annotation promises: shape"),
        (lambda shape: shape.recolor("x"), "'x' is not a colour"),
        (lambda shape: shape.layers[3] and shape, "raised IndexError"),
        (lambda shape: shape.recolor("red"), "a colour is one ASCII letter"),
        (lambda shape: shape.rotate(next(TICKS)), "and then"),
        (refuse, "accepted none of 300 inputs"),
    ],
)
def test_faults_are_found(behave, message):
    with pytest.raises(AssertionError, match=message):
        check_machine(Custom(behave))


def test_a_table_reports_every_wrong_row():
    good = "Cu------ -> None Cu------  # no west half"
    check_table("cut", good)
    with pytest.raises(AssertionError) as error:
        check_table("cut", f"{good}\nCu------ -> Cu------\nCu -> None None\nCu------")
    assert len(str(error.value).splitlines()) == 4
    assert "Cu------ -> Cu------: got None Cu------" in str(error.value)
    with pytest.raises(AssertionError, match="no row"):
        check_table("cut", "")


@pytest.mark.parametrize(
    "behave",
    [
        lambda shape: Shape.from_layers(Layer(filter(None, x.quadrants)) for x in shape.layers),
        lambda shape: Shape.parse(":".join("----" + code[4:] for code in str(shape).split(":"))),
    ],
    ids=["short-layer", "empty-layer"],
)
def test_tripping_over_the_library_is_no_refusal(behave):
    with pytest.raises(AssertionError, match=r"fails: custom .* failed: .*test_testing\.py"):
        check_machine(Custom(behave))


def test_asking_the_rules_to_check_a_result_is_one():
    machine = Custom(lambda shape: SHAPEX.check(Shape.from_layers(shape.layers * 2)))
    check_machine(machine)
    with pytest.raises(RunError) as error:
        Registry([*STOCK, machine]).machine("custom").apply(":".join(["Cu------"] * 3))
    assert error.value.refused


def test_a_machine_that_always_refuses_is_quoted():
    with pytest.raises(AssertionError, match=r"accepted none .* failed: no$"):
        check_machine(Custom(refuse))


def test_a_machine_that_varied_only_once_is_reported_as_it_did():
    calls = count()
    with pytest.raises(AssertionError, match=r"fails: it gave \S+, and then"):
        check_machine(Custom(lambda shape: shape.rotate(next(calls) == 7)))


def test_under_gravity_only_stable_shapes_go_in_and_may_come_out():
    def check(behave):
        check_machine("custom", Registry.discover([Custom(behave)], rules="shapez2"))

    seen = []
    check(lambda shape: seen.append(shape) or shape)
    assert all(Physics(SHAPEZ2).is_stable(shape.layers) for shape in seen)
    assert {"P", "c"} <= set("".join(str(shape.layers[-1])[::2] for shape in seen))
    with pytest.raises(AssertionError, match="it is not stable"):
        check(lambda shape: Shape.from_layers(reversed(shape.layers)))
