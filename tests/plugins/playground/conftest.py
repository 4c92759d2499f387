from importlib.util import find_spec

import pytest

from shapex_core import ShapexError
from shapex_playground.bundle import Site
from tests.plugins.playground.browser import Host, chromium, find_chromium, running
from tests.plugins.playground.visitor import Visitor
from tests.support import unavailable


@pytest.fixture(scope="package", autouse=True)
def no_cdn():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHAPEX_CDN", "off")
        yield


@pytest.fixture(scope="package")
def site(no_cdn):
    try:
        return Site.build(None, progress=print)
    except ShapexError as error:
        return unavailable(str(error))


@pytest.fixture(scope="package")
def url(site, tmp_path_factory):
    """The exported site, in a sub-folder of a static host."""
    root = tmp_path_factory.mktemp("host")
    site.export(str(root / "some one" / "play"))
    with running(Host(root)) as host:
        yield f"{host.url}some%20one/play/"


# Playwright keeps an event loop in this thread, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    if not (find_spec("playwright") and find_chromium()):
        unavailable("needs Chromium, and 'pip install playwright'")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visitor(browser, url):
    visitor = Visitor(browser, url)
    yield visitor
    visitor.context.close()
    assert visitor.complaints == []
