import re
from itertools import count

import pytest

from shapex_core import InputError, Machine, Registry, Shape
from shapex_core.testing import check_machine, check_table
from shapex_machines.stock import STOCK
from tests.support import EXAMPLES

TICKS = count()


class Custom(Machine):
    name = "custom"

    def __init__(self, behave):
        self.behave = behave

    def run(self, shape: Shape) -> Shape:
        return self.behave(shape)


@pytest.mark.parametrize("name", ["mirror", "laser_cut", "quad_stack", "combine"])
def test_the_example_machines_pass(name):
    check_machine(name, Registry([*STOCK, *EXAMPLES.glob("*.py")]))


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
