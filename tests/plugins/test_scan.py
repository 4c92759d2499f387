import json

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapex_core import InputError
from shapex_scan import Barcode, encode, scan
from tests.strategies import damaged
from tests.support import DATA, as_people_save, cases

VALID = Barcode("88012346", row=1, bit=5)
ROWS = encode([VALID], 7, 16)


def problem(rows):
    return "\n".join(["1", f"{len(rows)} {len(rows[0])}", *rows])


@cases("scan")
@as_people_save
def test_recorded_cases(shapex, path, answer, save):
    assert shapex("scan", stdin=save(path.read_text())).answer == answer


@cases("scan")
def test_recorded_cases_are_strictly_valid(shapex, path, answer):
    assert shapex("scan", "--strict", path).answer == answer


@st.composite
def side_by_side(draw):
    """Codes and the smallest grid that holds them; small gaps put them at every edge."""
    codes, bit = [], draw(st.integers(0, 9))
    for _ in range(draw(st.integers(1, 4))):
        digits = draw(st.text("0123456789", min_size=8, max_size=8))
        row, thickness, height = (draw(st.integers(low, 6)) for low in (0, 1, 1))
        codes.append(Barcode(digits, row, bit, thickness, height))
        end = bit + 56 * thickness
        bit = end + draw(st.integers(1, 5))
    return codes, max(code.row + code.height for code in codes), (end + 3) // 4


@given(side_by_side())
def test_scanning_returns_what_was_drawn(case):
    codes, height, width = case
    assert scan(encode(codes, height, width)) == sorted(codes, key=lambda c: (c.row, c.bit))


def test_a_code_may_fill_its_grid_and_stand_right_on_another():
    codes = [Barcode("00000000"), Barcode("99999999", row=5)]
    assert scan(encode(codes, 10, 14)) == codes


@pytest.mark.parametrize("thickness", [1, 3])
def test_a_flipped_bit_is_never_misread(thickness):
    code = attrs.evolve(VALID, row=0, thickness=thickness, height=2)
    row, _ = encode([code], 2, 16 * thickness)
    for bit in range(4 * len(row)):
        flipped = f"{int(row, 16) ^ 1 << bit:0{len(row)}X}"
        with pytest.raises(InputError, match=r"line 2, column \d+: the marks"):
            scan([row, flipped])


def test_a_code_cut_off_by_the_left_edge_is_an_error():
    (row,) = encode([Barcode("00000000", bit=3, height=1)], 1, 15)
    with pytest.raises(InputError, match="not a whole code"):
        scan([row[1:]])


def test_repeats_count_once_unless_asked(shapex):
    path = DATA / "scan" / "same-code-twice.in"
    once, twice = (shapex("scan", path, *flag).answer for flag in ([], ["--count-repeats"]))
    assert int(twice.split()[1]) == 2 * int(once.split()[1]) > 0


def test_list_and_json_show_each_code(shapex):
    text = problem(encode([VALID, Barcode("88012345", 0, 70, 2, 6)], 6, 50))
    assert shapex("scan", "--list", stdin=text).answer.splitlines() == [
        "#1 32",
        "  88012345 invalid: row 0, bit 70, thickness 2, height 6",
        "  88012346 valid: row 1, bit 5, thickness 1, height 5",
    ]
    (case,) = json.loads(shapex("scan", "--json", stdin=text).answer)["cases"]
    assert (case["case"], case["answer"], len(case["codes"])) == (1, 32, 2)
    assert case["codes"][1] == attrs.asdict(VALID) | {"valid": True}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("0x00000000000000", "line 4, column 2: 'x' is not a hexadecimal digit"),
        ("  00_0000000000000", "line 4, column 5: '_' is not a hexadecimal digit"),
        ("00 0000000000000", "line 4, column 3: ' ' is not a hexadecimal digit"),
        ("000", "line 4, column 4: the row has 3 characters, but the grid is 16 wide"),
        ("0" * 17, "line 4, column 17: the row has 17 characters"),
        ("0000F00000000000", "line 4, column 5: the marks that end here"),
        ("F" * 16, "line 4, column 16: the marks that end here"),
    ],
)
def test_bad_rows(shapex, row, message):
    refusal = shapex("scan", stdin=problem([ROWS[0], row, *ROWS[2:]])).refusal
    assert refusal.startswith(f"standard input, {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\n3 1\n0\n", "line 3: the input ends where more of the 3 rows"),
        ("1\n2 1\n0\n", "line 3: the input ends where more of the 2 rows"),
        ("1\n1 1\n0\n0\n", "line 4: '0' comes after the last row"),
        ("2\n1 1\n0\n0\n1 1\n0\n", "line 4: expected the height and width of grid 2"),
        ("1\n2000001 1\n", "line 2: the height must be from 1 to 2,000,000"),
        ("1\n1 500001\n", "line 2: the width must be from 1 to 500,000"),
    ],
)
def test_bad_counts(shapex, text, message):
    assert message in shapex("scan", stdin=text).refusal


@pytest.mark.parametrize(("height", "width"), [(4, 16), (101, 16), (5, 501)])
def test_only_strict_enforces_the_problems_limits(shapex, height, width):
    text = problem(encode([attrs.evolve(VALID, height=height)], height + 1, width))
    assert shapex("scan", stdin=text).answer == "#1 32"
    assert "--strict" in shapex("scan", "--strict", stdin=text).refusal


@pytest.mark.parametrize(
    "codes",
    [
        lambda: [Barcode("1234")],
        lambda: [Barcode("12345678", bit=-1)],
        lambda: [Barcode("12345678", bit=105)],
        lambda: [Barcode("12345678", row=6)],
        lambda: [Barcode("12345678"), Barcode("00000000", row=4, bit=56)],
        lambda: [Barcode("12345678"), Barcode("12345678", row=5)],
    ],
)
def test_the_encoder_refuses_what_would_not_scan_back(codes):
    with pytest.raises(InputError):
        encode(codes(), 10, 40)


@given(damaged(problem(ROWS)))
@pytest.mark.slow
def test_any_bytes_give_an_answer_or_a_refusal(shapex, data):
    result = shapex("scan", stdin=data)
    assert result.err == "" if result.status == 0 else result.refusal.startswith("standard input")


def test_the_widest_row_full_of_codes():
    (cell,) = encode([Barcode("88012346", height=1)], 1, 15)
    assert [code.bit for code in scan([cell * 33_333])] == list(range(0, 60 * 33_333, 60))
