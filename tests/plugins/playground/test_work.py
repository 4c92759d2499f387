"""Stored work, links and the keyboard, in Chromium. None of it needs the page's Python."""

import json

import pytest

from tests.plugins.playground.visitor import STORAGE_KEY, link
from tests.support import LOGO

# Users hold these, so they must open in every release. Add to them, and never change one.
STORED_1 = (
    '{"version":1,"view":"factory","shape":"RuCw--Cw:----Ru--","shapeRules":"shapez1",'
    '"without":["rotate"],"use":["quad_cut"],"also":["CwCwCwCw"],"anyRotation":true,"belts":2.5,'
    '"effort":5,"program":"r1 = CuCuCuCu # caf\u00e9","programRules":"shapez2",'
    '"plugin":"print(1)","pluginRules":"shapex","modName":"Old mod","modId":"old",'
    '"installed":"","foreign":false}'
)
LINK_1 = (
    "#work=eJxdkEFPAyEQhf8KwUtNxHSbeLCJpz15scle1RjcHbYk7E4FpliN_90Z1tgoXHjfG_IefOojxORx1lvVXCl99F"
    "D4qJ3tM8aTZpT29gDCOmqLMW3ZGl4dGfPrdhQgyUhVH40Yxec9Umb6qCNmm0E_M6YEFb2RHV569gXakLDStix7ofOpk4"
    "tLuxwJGL5CyBK1ub5hBc5hlAwRh4hjtJP0iI26Uy0tW12o3ronWq_hVp_n_pXeVCvQ6CWNh_ycV83lmf6dfxdjwuHBTv"
    "VzdmFQLH_o_SAMQ9V-TtmGAJUJ4M7gR4lx_HL4-gYWvHZp"
)


@pytest.fixture
def visitor(visitor):
    visitor.go_without_python()
    return visitor


def check_version_1(visitor):
    fields = "#shape-code", "#shape-rules", "#also", "#belts", "#effort"
    visitor.view("Factory")
    assert list(map(visitor.page.input_value, fields)) == [LOGO, "shapez1", "CwCwCwCw", "2.5", "5"]
    visitor.view("Program")
    assert visitor.text_in("program") == "r1 = CuCuCuCu # caf\u00e9"
    visitor.view("Machine")
    assert visitor.text_in("plugin") == "print(1)"


def test_work_that_version_1_stored(visitor):
    visitor.open()
    visitor.store(STORED_1)
    visitor.open()
    check_version_1(visitor)
    assert json.loads(visitor.stored()) == json.loads(STORED_1) | {"view": "machine"}


def test_a_link_of_version_1(visitor):
    visitor.open(LINK_1)
    check_version_1(visitor)
    visitor.press("Replace mine with this")
    kept = json.loads(STORED_1) | {"view": "machine", "foreign": True}
    assert json.loads(visitor.stored()) == kept
    visitor.open()
    visitor.sees("#consent").to_be_visible()
    visitor.sees("#mod-download").to_be_disabled()


def test_a_link_replaces_nothing_unasked(visitor):
    visitor.open()
    visitor.view("Program")
    visitor.write("program", "# theirs \U0001f600")
    shared = visitor.share()
    visitor.write("program", "# mine")
    visitor.view("Factory")
    visitor.page.fill("#shape-code", "my shape")
    own = visitor.stored()

    visitor.page.goto(visitor.url + shared)  # In the same tab, only the fragment changes.
    visitor.sees("#visit").to_be_visible()
    assert visitor.text_in("program") == "# theirs \U0001f600"
    visitor.write("program", "# theirs, changed")
    visitor.page.reload()
    visitor.sees("#visit").to_be_visible()
    assert (visitor.text_in("program"), visitor.stored()) == ("# theirs, changed", own)
    visitor.press("Back to my work")
    visitor.view("Program")
    assert (visitor.text_in("program"), visitor.page.url) == ("# mine", visitor.url)

    visitor.open(f"{shared}.")
    visitor.press("Replace mine with this")
    kept = json.loads(visitor.stored())
    assert (kept["program"], kept["shape"]) == ("# theirs \U0001f600", "my shape")
    visitor.press("Undo")
    assert json.loads(visitor.stored())["program"] == "# mine"


def test_a_visit_leaves_the_other_views_the_readers_own(visitor):
    visitor.open()
    visitor.store(json.dumps(json.loads(STORED_1) | {"installed": "# in use"}))
    for ending in "Back to my work", "Replace mine with this":
        visitor.open(link(view="factory", shape="CuCuCuCu", installed="# theirs"))
        visitor.view("Machine")
        visitor.write("plugin", f"# {ending}")
        assert json.loads(visitor.stored())["shape"] == LOGO
        visitor.press(ending)
        kept = json.loads(visitor.stored())
        assert (kept["plugin"], kept["installed"]) == (f"# {ending}", "# in use")


def test_no_undo_reaches_back_into_a_visit(visitor):
    visitor.open()
    visitor.store(STORED_1)
    visitor.open(link(view="program", program="# theirs"))
    visitor.page.select_option("#program-examples", "Judge format")
    visitor.press("Back to my work")
    visitor.sees("#toast").to_be_empty()
    visitor.view("Program")
    visitor.page.click("#program-editor")
    for _ in range(3):
        visitor.page.keyboard.press("ControlOrMeta+z")
    assert json.loads(visitor.stored())["program"] == json.loads(STORED_1)["program"]


def test_a_link_brings_the_python_that_its_view_uses(visitor):
    visitor.open()
    visitor.store(json.dumps(json.loads(STORED_1) | {"installed": "# in use"}))
    visitor.open()
    visitor.open(visitor.share())
    visitor.sees("#consent").to_be_visible()
    assert visitor.text_in("plugin") == "# in use"


def test_undoing_in_the_editor_cannot_bring_back_a_stranger_s_python_as_one_s_own(visitor):
    visitor.open(link(plugin="# a stranger's"))
    visitor.page.select_option("#plugin-examples", "Mirror")
    visitor.sees("#consent").to_be_hidden()
    visitor.page.click("#plugin-editor")
    visitor.page.keyboard.press("ControlOrMeta+z")
    assert "stranger" not in visitor.text_in("plugin")
    visitor.press("Undo")
    visitor.sees("#consent").to_be_visible()


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (link(shape=LOGO)[:-9], "cut short or damaged"),
        ("#work=<b>", "cut short or damaged"),
        (link(version=2), "newer playground"),
        (link(belts="2"), '"belts" is not valid'),
        (link(program=" " * 2**21), "over 1 MB"),
    ],
    ids=["cut", "no-base64", "newer", "wrong-type", "huge"],
)
def test_a_link_that_cannot_be_opened(visitor, fragment, cause):
    visitor.open(fragment)
    visitor.sees("#warnings").to_contain_text(cause)
    visitor.sees("#visit").to_be_hidden()


def test_unreadable_work_is_put_aside(visitor):
    visitor.open()
    visitor.store(STORED_1[:-20])
    visitor.open()
    visitor.sees("#warnings").to_contain_text("cannot be read")
    visitor.page.fill("#shape-code", LOGO)
    assert visitor.page.evaluate(f"localStorage['{STORAGE_KEY}-unreadable']") == STORED_1[:-20]


def test_a_full_storage_is_told_once(visitor):
    visitor.open()
    visitor.page.evaluate("void (Storage.prototype.setItem = () => { throw new Error(); })")
    visitor.page.locator("#shape-code").press_sequentially("Cu")
    visitor.sees("#warnings strong").to_have_text(["This browser is not saving your work"])


def test_two_tabs_keep_each_other_s_work(visitor):
    visitor.open()
    other = visitor.context.new_page()
    other.goto(visitor.url)
    other.fill("#shape-code", LOGO)
    visitor.sees("#shape-code").to_have_value(LOGO)
    visitor.view("Program")
    visitor.write("program", "# new")
    other.fill("#shape-code", "CuCuCuCu")
    kept = json.loads(other.evaluate(f"localStorage['{STORAGE_KEY}']"))
    assert (kept["program"], kept["shape"]) == ("# new", "CuCuCuCu")


def test_the_keyboard_passes_through_the_tabs_and_the_editor(visitor):
    visitor.open()
    keyboard = visitor.page.keyboard
    for key in "Tab", "ArrowLeft", "ArrowLeft":
        keyboard.press(key)
    visitor.sees("#program-tab").to_be_focused()
    visitor.page.focus("#program-examples")
    for key in "Tab", "Enter", "#", "Escape", "Tab":
        keyboard.press(key)
    visitor.sees("#program-run").to_be_focused()
    assert visitor.text_in("program").startswith("##")


def test_the_theme_is_remembered(visitor):
    visitor.open()
    visitor.press("Dark theme")
    visitor.open()
    visitor.sees("html").to_have_css("color-scheme", "dark")
