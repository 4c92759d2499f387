import pickle

import pytest

from shapex_core import VM, Shape
from tests.stored import PROTOCOLS, values
from tests.support import DATA


@pytest.fixture(params=PROTOCOLS)
def stored(request):
    return pickle.loads((DATA / "pickles-1.0" / f"protocol-{request.param}.pickle").read_bytes())


def test_pickles_of_release_1_0_open_whole(stored):
    def told(errors):
        return [(type(error), vars(error), str(error)) for error in errors]

    expected = values()
    assert told(stored.pop("errors")) == told(expected.pop("errors"))
    assert stored == expected


def test_and_still_work(stored, stock):
    vm = VM(stock)
    vm.load(stored["program"])
    vm.run()
    assert str(vm.read(5)) == "CgCg----"
    assert [each.line for each in vm.program.instructions] == [2, 3, 4, 5]
    assert stored["rules"].extends("shapex")
    assert stored["rules"].parse(":".join(["CuCuCuCu"] * 8)).height == 8
    assert stored["stacker"].run(*[Shape.parse("Cu------:Cu------")] * 2).height == 3
    assert stored["cube"].turn("U2 R U' R'") == type(stored["cube"])()
    assert stored["errors"][1].refused is False
