"""Buildings that take any item, run on one input, and spill."""

import pytest

from tests.plugins.mod.game import play

A, B = "CuCuCuCu", "RuRuRuRu"
MINUTE = 3600
A_BELT = 120
"""Items in that time."""


def passed(game, row, *belts):
    game.feed(row, *([item] * 1000 if item else None for item in belts))
    game.tick(MINUTE)
    return game.delivered(row)


@pytest.mark.parametrize(
    ("belts", "each"), [((A, None), A_BELT / 2), ((None, "r"), A_BELT / 2), ((A, "r"), A_BELT)]
)
def test_a_balancer_keeps_up_with_each_belt(whole, belts, each):
    outputs = passed(whole, whole.place("shapex_balance"), *belts)
    assert [len(items) for items in outputs] == pytest.approx([each, each], abs=1)
    assert whole.produced() == 0


def test_items_spill_past_a_blocked_output(whole):
    whole.block(row := whole.place("shapex_balance"), 0)
    blocked, free = passed(whole, row, A, None)
    assert (len(blocked), len(free)) == (0, pytest.approx(A_BELT, abs=2))


def test_two_inputs_take_turns_at_one_free_output(whole):
    whole.progress(1, 60, "belt")  # Now each input could fill the output alone.
    whole.block(row := whole.place("shapex_balance"), 0)
    whole.feed(row, [A] * 200, [B] * 200)
    whole.tick(100)
    free = whole.delivered(row)[1]
    assert free.count(A) == pytest.approx(free.count(B), abs=2)
    assert len(free) > 90


@pytest.mark.slow
def test_an_item_spills_only_to_an_output_of_its_type(node, mod_of):
    source = """
        class Part(Machine):
            name = "part"

            def run(self, shape: Shape) -> tuple[Shape, Paint | None, Shape | None]:
                return shape, None, None

        register_extensions = hookimpl(lambda: [Building("part", spill=True)])
    """
    steps = [("place", "shapex_part"), ("block", 0, 0), ("feed", 0, [A, B]), ("tick", 100)]
    assert play(node, mod_of(source), [*steps, ("delivered", 0)])[-1] == [[], [], [B]]


@pytest.mark.parametrize(("blocked", "free"), [(0, 1), (1, 0)])
def test_a_blocked_output_holds_up_only_what_is_meant_for_it(whole, blocked, free):
    whole.block(row := whole.place("shapex_cross"), blocked)
    assert len(passed(whole, row, A, B)[free]) == pytest.approx(A_BELT, abs=1)
    whole.restart(saved := whole.save())
    whole.block(row, blocked)
    assert len(passed(whole, row, A, B)[free]) == pytest.approx(A_BELT, abs=2)
    whole.restart(saved)
    whole.tick(200)
    assert whole.delivered(row)[blocked] == [(A, B)[blocked]] * 5


def test_a_filter_passes_items_while_the_other_output_has_room(whole):
    whole.block(row := whole.place("shapex_sort"), 1)
    whole.signal(row, A)
    whole.feed(row, [B, B, B, A, A, B, A])
    whole.tick(MINUTE)
    assert whole.delivered(row) == [[A, A], []]


def test_another_mods_type_of_item_stays_on_its_belt(whole):
    whole.feed(row := whole.place("shapex_cross"), ["fluid"], ["r"])
    whole.tick(100)
    assert (whole.held(row), whole.delivered(row)) == ([], [[], ["r"]])


def test_the_named_upgrade_sets_the_speed(whole):
    whole.progress(1, 3, "processors")
    whole.progress(1, 2, "belt")
    assert len(passed(whole, whole.place("shapex_cross"), A, None)[0]) == pytest.approx(240, abs=1)
