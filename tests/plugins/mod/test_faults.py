"""A machine at fault holds up its own building, and no other."""

from html import unescape

import pytest

from tests.plugins.mod.game import Game

GOOD, BAD = "CuCuCuCu", "WuWuWuWu"
MACHINE = """
class {name}(Machine):
    name = "{name}"

    def run(self, shape: Shape) -> Shape:
        if "W" not in str(shape):
            return shape
{deed}
"""
DEEDS = {
    "raises": ("1 / 0", "ZeroDivisionError"),
    "refuses": ("raise InputError('no windmills')", "no windmills"),
    "exits": ("raise SystemExit", "SystemExit"),
    "lies": ("return 'a shape'", "a shape"),
    "invents": ("return Shape.parse('QuQuQuQu')", "Q"),
    "recurses": ("return self.run(shape)", "RecursionError"),
    "loops": ("while True: pass", "ran too long"),
    "sleeps": ("import time; time.sleep(3600)", "ran too long"),
    "resists": (
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "ran too long",
    ),
}


@pytest.fixture(scope="module")
def unruly(node, mod_of):
    source = "".join(
        MACHINE.format(name=name, deed=" " * 8 + deed.replace("\n", "\n" + " " * 8))
        for name, (deed, _) in DEEDS.items()
    )
    with Game(node, mod_of(source)) as game:
        yield game


@pytest.mark.parametrize("name", DEEDS)
def test_the_player_is_told_once_and_no_item_is_lost(unruly, name):
    unruly.restart()
    stuck, twin, sound = (unruly.place(f"shapex_{name}") for _ in range(3))
    for row in stuck, twin:
        unruly.feed(row, [BAD, GOOD])
    unruly.feed(sound, [GOOD] * 3)
    made = []
    for _ in range(600):  # Python may have to start again, which takes real time.
        unruly.tick(300)
        unruly.wait(100)
        if len(made := made + unruly.delivered(sound)[0]) == 3:
            break
    assert made == [GOOD] * 3
    for row in stuck, twin:
        assert (unruly.held(row), unruly.delivered(row)) == ([BAD], [[]])
    (told,) = map(unescape, unruly.notifications())
    assert DEEDS[name][1] in told
    assert DEEDS[name][1] in unescape(unruly.click(stuck)["text"])


def test_clearing_the_belts_lets_a_failed_input_be_tried_again(unruly):
    unruly.restart()
    unruly.make("shapex_raises", BAD)
    unruly.clear(0)
    calls = unruly.python_calls()
    unruly.make("shapex_raises", BAD)
    assert unruly.python_calls() > calls


def test_clearing_the_belts_frees_the_building(unruly):
    unruly.restart()
    row = unruly.place("shapex_raises")
    unruly.feed(row, [BAD, GOOD])
    unruly.tick(100)
    unruly.clear(row)
    unruly.tick(100)
    assert unruly.delivered(row) == [[GOOD]]
