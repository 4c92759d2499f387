from tests.surface import current, pinned


def test_nothing_that_was_released_is_gone_or_changed():
    assert pinned() - current() == set()


def test_nothing_becomes_public_by_accident():
    assert current() - pinned() == set(), "if you mean it, run: python -m tests.surface"
