from random import Random

import pytest
from hypothesis import given, settings

from shapex_core import InputError, Machine, Paint, Registry, Shape, parse_program
from shapex_draw import Flow, draw_program
from shapex_machines.stock import STOCK
from tests.plugins.draw.inspection import Chart, of_class, texts
from tests.strategies import judge_programs
from tests.support import EXAMPLES, LOGO


def drawn(text, registry):
    return draw_program(parse_program(text, registry), registry).svg


def test_the_command_draws_every_step_without_counts(shapex, tmp_path):
    path = tmp_path / "steps.svg"
    assert shapex("draw", "--program", EXAMPLES / "logo.txt", "-o", path).answer == ""
    svg = path.read_text(encoding="utf-8")
    shown = " ".join(texts(svg))
    assert shown.startswith(f"{LOGO} CuCuCuCu RuRuRuRu step 1 paint white step 2 cut")
    assert shown.endswith("step 12 stack top bottom r100")
    assert "belt" not in shown
    assert [len(of_class(svg, name)) for name in ("machine", "trash", "split")] == [12, 3, 1]
    assert Chart(svg).faults() == []


def test_belts_lead_to_the_right_ends_of_a_stacker(stock):
    chart = Chart(drawn("r100 = stack CuCuCuCu RuRuRuRu", stock))

    def name_at_the_end(code):
        (picture,) = [each for each in chart.pictures if each.name == code]
        x, y = picture.right, (picture.top + picture.bottom) / 2
        while onward := [
            b for b in chart.belts if abs(b[0][0] - x) < 1 and abs(b[0][1] - y) < 1 and b[-1][0] > x
        ]:
            x, y = onward[0][-1]
        return [text.name for text in chart.labels if text.top < y < text.bottom and text.left > x]

    assert (name_at_the_end("CuCuCuCu"), name_at_the_end("RuRuRuRu")) == (["bottom"], ["top"])


@settings(max_examples=60)
@given(judge_programs())
def test_nothing_collides_in_any_program(stock, example):
    assert Chart(drawn(example[0], stock)).faults() == []


def tangled_program(seed):
    dice, shapes, lines = Random(seed), ["CuCuCuCu", "RuRuRuRu", "SuSuSuSu", "WuWuWuWu"], []
    for number in range(1, 11):
        lines.append(f"r{number} = stack {' '.join(dice.sample(shapes, 2))}")
        shapes.append(f"r{number}")
    return "\n".join(lines)


def test_the_sweeps_untangle_belts(stock):
    """There would be 75 crossings without the sorting, and 60 without the swapping."""
    charts = [Chart(drawn(tangled_program(seed), stock)) for seed in range(8)]
    assert 0 < sum(chart.crossings() for chart in charts) <= 56


def test_the_inspection_sees_collisions(stock):
    svg = drawn("r100 = rotate Cu------ 1", stock)
    stray = '<path class="belt" d="M0 100H999"/><text x="30" y="40" font-size="9">x</text></svg>'
    faults = Chart(svg.replace("</svg>", stray)).faults()
    assert {"--Cu---- overlaps x", "a belt runs through a card"} <= set(faults)


@pytest.mark.parametrize(
    ("rules", "turns", "degrees", "way"),
    [
        ("shapex", 1, 90, "clockwise"),
        ("shapex", 2, 180, "clockwise"),
        ("shapex", 3, 90, "anticlockwise"),
        ("shapez2-hex", 2, 120, "clockwise"),
        ("shapez2-hex", 5, 60, "anticlockwise"),
    ],
)
def test_a_turn_is_an_arrow_with_degrees(discovered, rules, turns, degrees, way):
    registry = discovered.with_rules(rules)
    svg = drawn(f"r100 = rotate {registry.rules.raw_shapes[0]} {turns}", registry)
    assert f"{degrees}\u00b0" in texts(svg)
    assert len(of_class(svg, way)) == 1


def test_a_mixed_paint_travels_as_a_swatch(discovered):
    svg = drawn("rules shapez1\npurple = mix r b\nr100 = paint CuCuCuCu purple", discovered)
    assert [each.get("fill") for each in of_class(svg, "paint")] == [
        "#dd66ff",
        "#ff666a",
        "#66a7ff",
    ]
    assert Chart(svg).faults() == []


def test_results_keep_their_names_and_what_is_discarded_is_trash(stock):
    svg = drawn("left, _ = cut CuRuSuWu\ncopy = left\nturned = rotate copy 1", stock)
    assert "turned" in texts(svg)
    assert (len(of_class(svg, "machine")), len(of_class(svg, "trash"))) == (2, 1)


def test_an_operand_that_is_left_out_shows_its_default():
    class Tint(Machine):
        name = "tint"

        def run(self, shape: Shape, color: Paint = "g") -> Shape:
            return shape.recolor(color)

    assert "green" in texts(drawn("r100 = tint CuCuCuCu", Registry([*STOCK, Tint()])))


def test_a_long_program_is_cut_off_with_a_note(stock):
    svg = drawn("r1 = Cu------\n" + "r1 = rotate r1 1\n" * 999, stock)
    assert len(of_class(svg, "machine")) == 59
    assert "940 more of 1,000 steps" in texts(svg)[0]


def test_an_empty_program_is_refused(stock):
    with pytest.raises(InputError, match="no machine and no shape"):
        drawn("r1 = r2", stock)


def test_text_from_users_stays_text():
    class Tag(Machine):
        name = "tag"

        def run(self, label: str) -> str:
            return label + "\x01"

    svg = drawn("r1 = tag <b>&]]>", Registry([*STOCK, Tag()]))
    assert texts(svg) == ["<b>&]]>\ufffd", "r1", "step 1", "tag", "<b>&]]>"]


def test_demand_flows_backwards(stock):
    text = "a, b = cut CuCuCuCu\nc = stack a a\nd = stack c b\nr100 = stack d a\nidle = rotate b 1"
    flow = Flow.trace(parse_program(text, stock), stock)
    assert [flow.runs[station] for station in flow.stations] == [3, 3, 1, 1, 1, 0]
    assert {item.text: count for item, count in flow.trash.items()} == {"CuCu----": 2}
