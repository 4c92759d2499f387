import pytest
from hypothesis import given

from shapex_core import (
    InputError,
    Instruction,
    Machine,
    Paint,
    Program,
    Register,
    Registry,
    Shape,
    format_judge,
    parse_program,
)
from shapex_machines.stock import STOCK
from tests.strategies import judge_programs
from tests.support import EXAMPLES


@given(judge_programs())
def test_both_formats_round_trip(stock, case):
    text, _ = case
    program = parse_program(text, stock)
    assert format_judge(program, stock) == text
    assert parse_program(str(program), stock) == program


def test_a_program_is_plain_data(stock):
    assert parse_program("rules shapex\n\nr2=stack r1 None # note", stock) == Program(
        [Instruction("stack", [Register(1), None], [Register(2)])], rules="shapex"
    )


@pytest.mark.parametrize("text", ["R1 = r2", "r1 = cucucucu", "r1 = none", "r1 = ROTATE r1 1"])
def test_text_is_parsed_exactly(stock, text):
    with pytest.raises(InputError, match="line 1"):
        parse_program(text, stock)


class Dip(Machine):
    name = "dip"
    opcode = 9

    def run(self, color: Paint | None, shape: Shape) -> Shape:
        return shape.recolor(color or "w")


def test_the_judge_format_has_registers_then_outputs_then_literals():
    registry = Registry([*STOCK, Dip(), EXAMPLES / "laser_cutter.py"])
    text = "0 3\n9 1 2 r\n9 2 3 None\n6 1 2 3 1010"
    program = parse_program(text, registry)
    assert str(program) == "r2 = dip r r1\nr3 = dip None r2\nr2, r3 = laser_cut r1 1010"
    assert format_judge(program, registry) == text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("r2 = CuCuCuCu", "it can only load shapes"),
        ("r1 = r2", "it can only load shapes"),
        ("r2 = rotate r1 1\nr1 = CuCuCuCu", "it can only load shapes"),
        ("r2 = rotate CuCuCuCu 1", "shape must be a register"),
        ("r2 = paint r1 r3", "color must be a literal"),
        ("r101 = rotate r1 1", "it has only 100 registers"),
    ],
)
def test_what_the_judge_format_cannot_hold(stock, text, reason):
    with pytest.raises(InputError, match=reason):
        format_judge(parse_program(text, stock), stock)


def test_the_judge_format_does_not_drop_a_rule_set(stock):
    with pytest.raises(InputError, match="cannot name the rule set shapez2"):
        format_judge(Program(rules="shapez2"), stock)


@pytest.mark.parametrize("word", ["r2", "None"])
def test_no_literal_would_be_written_out_as_something_else(word):
    with pytest.raises(InputError, match="cannot be a literal"):
        Instruction("label", [word], [])


class Label(Machine):
    name = "label"
    opcode = 9

    def run(self, text: str) -> None:
        pass


@pytest.mark.parametrize("text", ["a#b", "a b", "", "a=b", "a\nb", "caf\xe9", "\x1b"])
def test_a_literal_that_would_not_read_back_is_not_written(text):
    registry = Registry([*STOCK, Label()])
    instruction = Instruction("label", [text], [])
    with pytest.raises(InputError, match="read back as one word"):
        str(Program([instruction]))
    with pytest.raises(InputError):
        parse_program(str(instruction), registry)
    if text != "a=b":
        with pytest.raises(InputError, match="read back as one word"):
            format_judge(Program([instruction]), registry)
