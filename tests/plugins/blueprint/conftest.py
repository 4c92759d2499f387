import pytest

from shapex_core import Registry


@pytest.fixture(scope="session")
def game(discovered) -> Registry:
    return discovered.with_rules("shapez1")
