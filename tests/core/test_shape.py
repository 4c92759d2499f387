import copy
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapex_core import EAST, WEST, InputError, Layer, Quadrant, Shape
from tests.strategies import PARTS, codes
from tests.support import LOGO

any_code = st.one_of(codes(6), codes(5, width=6, parts=[*PARTS, "P-", "zZ", "1r", "9-", "0Z"]))


@given(any_code)
def test_code_and_layers_round_trip(code):
    shape = Shape.parse(code)
    assert str(shape) == code
    assert Shape.from_layers(shape.layers) == shape
    assert shape.height == len(shape.layers) == code.count(":") + 1


def test_layers_hold_quadrants():
    assert Shape.parse(LOGO).layers == (
        Layer([Quadrant("R", "u"), Quadrant("C", "w"), None, Quadrant("C", "w")]),
        Layer(iter([None, None, Quadrant("R", "u"), None])),
    )


def test_from_layers_drops_empty_layers():
    empty, (full,) = Layer([None] * 4), Shape.parse("CuCuCuCu").layers
    assert Shape.from_layers([empty, full, empty]) == Shape.parse("CuCuCuCu")
    assert Shape.from_layers([empty]) is None


@pytest.mark.parametrize(
    "value", [Shape.parse(LOGO), Shape.parse(LOGO).layers[0], Quadrant("C", "u")], ids=type
)
def test_values_are_frozen_hashable_picklable_and_readable(value):
    for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, attrs.fields(type(value))[-1].name, None)


def test_width_tells_shapes_apart():
    assert Shape.parse("Cu------") != Shape.parse("Cu----------")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("", "layer 1 must be"),
        ("CuCuCu", "layer 1 must be"),
        ("CuCuCuCu:", "layer 2 must be"),
        ("CuCuCuCu\n", "layer 1 must be"),
        ("-uCuCuCu", "layer 1 must be"),
        ("C\xfcCuCuCu", "layer 1 must be"),
        ("CuCuCuCu:--------", "layer 2 is empty"),
        ("CuCuCuCu:CuCuCuCuCuCu", "layer 2 is not as wide"),
        (":".join(["CuCuCuCu"] * 65), "more than 64 layers"),
        (None, "a code is text"),
    ],
)
def test_bad_structure(code, problem):
    with pytest.raises(InputError, match=problem):
        Shape.parse(code)


@given(st.text() | st.text("Cu-:P"))
def test_any_text_is_a_shape_or_an_input_error(text):
    try:
        shape = Shape.parse(text)
    except InputError:
        return
    assert str(shape) == text


@pytest.mark.parametrize(
    "misuse",
    [
        lambda shape: Shape("CuCuCuCu"),
        lambda shape: Quadrant("Cu", "u"),
        lambda shape: Quadrant("C", None),
        lambda shape: Layer(["Cu"] * 4),
        lambda shape: Layer([None] * 3),
        lambda shape: Shape.from_layers(["CuCuCuCu"]),
        lambda shape: shape.select([4]),
        lambda shape: shape.select([-1]),
        lambda shape: shape.select("north"),
        lambda shape: shape.recolor("red"),
        lambda shape: shape.overlay(shape, 0),
        lambda shape: shape.overlay(Shape.parse("Cu----------"), 4),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(InputError):
        misuse(Shape.parse(LOGO))


def test_select_takes_halves_and_positions():
    shape = Shape.parse(LOGO)
    assert shape.select(WEST) == shape.select({2, 3}) == Shape.parse("------Cw:----Ru--")
    assert shape.select(EAST) == shape.select((0, 1)) == Shape.parse("RuCw----")
    assert shape.select([2]) == Shape.parse("----Ru--")
    assert shape.select([]) is None


@given(any_code, st.integers(-7, 7))
def test_rotate_moves_each_ring(code, turns):
    shape = Shape.parse(code)
    split = -turns % shape.width
    rings = [layer.quadrants[split:] + layer.quadrants[:split] for layer in shape.layers]
    assert shape.rotate(turns) == Shape.from_layers(map(Layer, rings))


def test_recolor_skips_parts_without_a_colour():
    assert str(Shape.parse("P-Cu--Rg").recolor("b")) == "P-Cb--Rb"


@given(any_code)
def test_cells_spell_the_code(code):
    shape, spelling = Shape.parse(code), code.replace(":", "")
    assert "".join(str(cell or "--") for cell in shape.cells) == spelling
    places = [divmod(at, shape.width) for at in range(len(shape.cells) + shape.width)]
    assert [shape.cell(*place) for place in places] == [*shape.cells, *[None] * shape.width]
    gap = [None] * shape.width
    assert Shape.from_cells([*gap, *shape.cells, *gap], shape.width) == shape
    assert Shape.from_cells(gap, shape.width) is None


@pytest.mark.parametrize(
    "misuse",
    [
        lambda shape: shape.cell(-1, 0),
        lambda shape: shape.cell(0, 4),
        lambda shape: Shape.from_cells(shape.cells[1:], 4),
        lambda shape: Shape.from_cells(shape.cells, 8),
        lambda shape: Shape.from_cells(["Cu"] * 4, 4),
        lambda shape: Shape.from_cells(shape.cells * 33, 4),
        lambda shape: Quadrant("C", "1"),
    ],
)
def test_cells_are_checked(misuse):
    with pytest.raises(InputError):
        misuse(Shape.parse(LOGO))


def test_a_digit_is_a_kind_like_any_other(shapex, tmp_path):
    (tmp_path / "digits.py").write_text(
        "from shapex_core import *\n"
        "register_kinds = hookimpl(lambda: [Kind(digit, 'new') for digit in '123456'])"
    )
    program = "2 4\n1u2r----\n--6u--3G\n3 1 2 3\n4 3 3 b\n2 3 3 1\n1 3 100 4"
    plugin = "--plugin", tmp_path / "digits.py"
    assert shapex("judge", *plugin, stdin=program).answer == "----2b--:----6b--"
    assert shapex("apply", "rotate", "--1r----", "1", *plugin).answer == "----1r--"
