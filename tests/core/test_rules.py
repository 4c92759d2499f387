import pickle

import pytest

from shapex_core import Color, InputError, Kind, Shape
from shapex_machines import SHAPEX

PINNED = SHAPEX.derive("pinned", kinds=[*SHAPEX.kinds, Kind("P", "pin", colored=False)])


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("CuCuCuXu", "'X' is not a kind (use one of C R W S P)"),
        ("CuCuCuCx", "'x' is not a colour (use one of r g b y p c w u)"),
        ("CuCuCuC-", "'-' is not a colour"),
        ("cucucucu", "'c' is not a kind"),
        ("Pr------", "a pin has no colour (write 'P-')"),
        ("CuCuCuCuCuCu", "its layers have 6 parts, not 4"),
        (":".join(["CuCuCuCu"] * 5), "it has 5 layers, and the limit is 4"),
    ],
)
def test_invalid_codes_say_why(code, problem):
    for check in lambda: PINNED.parse(code), lambda: PINNED.check(Shape.parse(code)):
        with pytest.raises(InputError) as error:
            check()
        assert problem in str(error.value)


def test_deriving_keeps_the_parent_and_the_lineage():
    child = PINNED.derive("child", max_layers=1)
    assert child.parse("P-Cu----") == Shape.parse("P-Cu----")
    assert [child.extends(name) for name in ("child", "pinned", "shapex", "x")] == [1, 1, 1, 0]
    assert not SHAPEX.extends("pinned")
    assert pickle.loads(pickle.dumps(child)) == child


@pytest.mark.parametrize(
    "make",
    [
        lambda: Kind("+", "one"),
        lambda: Kind("Q", "quartz", traits="fragile"),
        lambda: Color("k", "black", "black"),
        lambda: SHAPEX.derive("x", width=5),
        lambda: SHAPEX.derive("x", max_layers=0),
        lambda: SHAPEX.derive("x", colors=[]),
        lambda: SHAPEX.derive("x", kinds=[*SHAPEX.kinds, Kind("C", "cog")]),
        lambda: SHAPEX.derive("x", raw_shapes=[Shape.parse("Xu------")]),
    ],
)
def test_bad_definitions_are_refused(make):
    with pytest.raises(InputError):
        make()
