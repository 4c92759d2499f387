import re
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given

from shapex_core import Color, Context, Kind, Shape
from shapex_draw import draw
from shapex_machines import SHAPEX
from tests.strategies import codes
from tests.support import EXAMPLES, LOGO, ROCKET


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def texts(svg):
    return [element.text for element in elements(svg, "text")]


def polygons(svg):
    return [(element.get("points"), element.get("fill")) for element in elements(svg, "polygon")]


def test_geometry_follows_the_game():
    assert polygons(draw("Wr----Rb:--Sw----").svg) == [
        ("0,0 0,-5.4 9,-9 9,0", "#ff666a"),
        ("0,0 -9,0 -9,-9 0,-9", "#66a7ff"),
        ("0,0 4.08,0 6.8,6.8 0,4.08", "#ffffff"),
    ]


@given(codes())
def test_every_part_is_drawn_above_the_code(code):
    svg = draw(code).svg
    assert len(polygons(svg)) == len(re.findall("[A-Z]", code))
    assert texts(svg) == code.split(":")


def test_every_kind_of_every_rule_set_looks_different(discovered):
    for name in discovered.rule_sets:
        rules = discovered.with_rules(name).rules
        looks = set()
        for kind in rules.kinds:
            code = kind.letter + ("r" if kind.colored else "-") + "--" * (rules.width - 1)
            svg = draw(code, rules=rules).svg
            looks.add((polygons(svg)[0][0], *texts(svg)[:-1]))
        assert len(looks) == len(rules.kinds)


def test_a_plugin_supplies_its_looks_or_gets_a_label():
    kinds = [Kind("T", "triangle", outline=[(0, 0), (0, 1), (0.5, 0)]), Kind("Q", "queer")]
    colors = [Color("o", "orange", "#ff8800"), Color("z", "zinc")]
    rules = SHAPEX.derive("mod", kinds=kinds, colors=colors, raw_shapes=[])
    svg = draw("ToQoTz--", rules=rules).svg
    assert polygons(svg)[0] == ("0,0 0,-9 4.5,0", "#ff8800")
    assert texts(svg) == ["Qo", "Tz", "ToQoTz--"]


def test_jupyter_gets_the_svg():
    picture = draw(Shape.parse(LOGO))
    assert picture._repr_svg_() == picture.svg


def test_piped_output_is_plain(shapex):
    assert shapex("draw", LOGO).answer.splitlines() == [
        LOGO,
        "layer 1   layer 2",
        " Cw Ru     -- --",
        " -- Cw     Ru --",
    ]


def test_a_terminal_gets_colour_unless_declined(shapex, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shapex("draw", "Rr------").answer
    monkeypatch.delenv("NO_COLOR")
    rows = [re.findall(r"38;5;(\d+)", row) for row in shapex("draw", "Rr------").answer.split("\n")]
    red = "203"
    assert [rows[y][x] == red for y in (5, 15) for x in (10, 30)] == [False, True, False, False]


def test_a_console_without_block_characters_gets_plain_text(shapex, monkeypatch):
    monkeypatch.setattr(Context, "use_color", True)
    sys.stdout.reconfigure(encoding="ascii")
    assert "\x1b" not in shapex("draw", LOGO).answer


def test_files(shapex, tmp_path):
    assert shapex("draw", "--Cu----", "-o", tmp_path / "a.svg", ROCKET).answer == ""
    assert (tmp_path / "a.svg").read_text() == draw("--Cu----", ROCKET).svg
    assert shapex("draw", LOGO, "-o", tmp_path / "a.PNG").answer == ""
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert ".svg or .png" in shapex("draw", LOGO, "-o", tmp_path / "a.txt").refusal
    assert "cannot write" in shapex("draw", LOGO, "-o", tmp_path / "no" / "a.svg").refusal


def test_a_missing_extra_gives_its_command_and_spoils_no_file(shapex, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    path = tmp_path / "a.png"
    path.write_text("old")
    assert 'pip install "shapex-vm[png]"' in shapex("draw", LOGO, "-o", path).refusal
    assert path.read_text() == "old"


@pytest.mark.parametrize("words", [[], [LOGO, "--program", "x"], ["--program", "x"], ["CuCu"]])
def test_bad_usage(shapex, words):
    assert shapex("draw", *words).refusal


def test_a_program_shows_each_step(shapex, tmp_path):
    path = tmp_path / "steps.svg"
    assert shapex("draw", "--program", EXAMPLES / "logo.txt", "-o", path).answer == ""
    shown = " ".join(texts(path.read_text()))
    assert "step 1 paint white step 2 cut" in shown
    assert shown.endswith("step 12 stack top bottom r100")
