"""Typical mistakes, as edits to the three baselines."""

from typing import NamedTuple

from tests.support import ROOT

BASELINES = ROOT / "tests" / "benchmarks" / "baselines"


class Bug(NamedTuple):
    problem: str
    name: str
    right: str
    wrong: str

    @property
    def source(self):
        baseline = (BASELINES / f"plain_{self.problem}.py").read_text()
        assert baseline.count(self.right) == 1
        return baseline.replace(self.right, self.wrong)

    def solution(self):
        """The faulty program as a function, which is far quicker to call than a process."""
        namespace = {"__name__": self.name}
        exec(self.source, namespace)
        return namespace["judge"]


def _bugs(problem, **edits):
    return [Bug(problem, name, *edit) for name, edit in edits.items()]


_FALL = """\
    height = len(bottom)
    while height and not any("""
_CUT = "registers[int(j)], registers[int(k)] = cut(shape) if shape else (None, None)"
_STACK = "registers[int(k)] = stack(shape, top) if shape and top else None"
_ROTATE = "registers[int(j)] = shape and rotate(shape, int(k))"
_PAINT = "registers[int(j)] = shape and paint(shape, k)"
_PAINTED = "return [[q if q == EMPTY else q[0] + color for q in layer] for layer in shape]"
_LAYERS = "zip(bottom[height - 1 :], top)"

JUDGE_BUGS = _bugs(
    "judge",
    takes_lowest_fit=(
        _FALL,
        """\
    height = next(h for h in range(5) if all(
        EMPTY in pair for both in zip(bottom[h:], top) for pair in zip(*both)))
    while False and not any(""",
    ),
    only_lowest_layer_collides=(_LAYERS, "zip(bottom[height - 1 :], top[:1])"),
    only_two_layers_collide=(_LAYERS, "zip(bottom[height - 1 :], top[:2])"),
    never_reaches_floor=("while height and", "while height > 1 and"),
    sinks_one_layer_only=("while height and", "while height == len(bottom) and"),
    trims_before_it_lands=(_FALL, "    top = top[: 5 - len(bottom)]\n" + _FALL),
    full_shape_takes_nothing=(_FALL, "    if len(bottom) == 4:\n        return bottom\n" + _FALL),
    five_layers=("result[:4]", "result[:5]"),
    keeps_top_four=("result[:4]", "result[-4:]"),
    stack_changes_input=("result = bottom[:]", "result, top = bottom, top[:4]\n    del result[4:]"),
    keeps_emptied_layers=(
        "for q in shape if q[2] != EMPTY or q[3] != EMPTY]",
        "for q in shape] if any(q[2:] != [EMPTY] * 2 for q in shape) else []",
    ),
    removes_while_it_iterates=(
        "    east = [[q[0], q[1], EMPTY, EMPTY] for q in shape if q[0] != EMPTY or q[1] != EMPTY]",
        """\
    east = [[q[0], q[1], EMPTY, EMPTY] for q in shape]
    for layer in east:
        if layer == [EMPTY] * 4:
            east.remove(layer)""",
    ),
    halves_swapped=("return west or None, east or None", "return east or None, west or None"),
    empty_half_is_not_written=(
        _CUT,
        """\
west, east = cut(shape) if shape else (None, None)
            registers[int(j)] = west or (shape and registers[int(j)])
            registers[int(k)] = east""",
    ),
    cut_reads_its_own_output=(
        _CUT,
        """\
registers[int(j)] = shape and cut(shape)[0]
            registers[int(k)] = registers[int(i)] and cut(registers[int(i)])[1]""",
    ),
    cut_of_none_clears_one_output=("else (None, None)", "else (None, registers[int(k)])"),
    stack_passes_one_input=(_STACK, _STACK.replace("else None", "else shape or top")),
    stack_of_none_writes_nothing=(_STACK, _STACK.replace("None", "registers[int(k)]")),
    stack_clears_output_first=(
        "top = registers[int(j)]",
        "registers[int(k)] = None\n            top = registers[int(j)]",
    ),
    rotate_of_none_writes_nothing=(_ROTATE, f"if shape: {_ROTATE}"),
    paint_of_none_writes_nothing=(_PAINT, f"if shape: {_PAINT}"),
    rotate_uses_input_up=(_ROTATE, f"registers[int(i)] = None; {_ROTATE}"),
    turns_anticlockwise=("layer[-turns:] + layer[:-turns]", "layer[turns:] + layer[:turns]"),
    paints_in_place=(
        _PAINTED,
        f"shape[:] = {_PAINTED.removeprefix('return ')}\n    return shape[:]",
    ),
    paints_only_uncoloured=("q if q == EMPTY else", 'q if q[1] != "u" else'),
    paints_three_layers=(_PAINTED, _PAINTED.replace("shape]", "shape[:3]] + shape[3:]")),
    prints_last_result=("show(registers[100])", 'show(registers[int(k if opcode == "3" else j)])'),
)
CUBE_BUGS = _bugs(
    "cube",
    down_turns_backwards=(
        "MOVES[next(tokens)]",
        'MOVES[{"D+": "D-", "D-": "D+"}.get(move := next(tokens), move)]',
    ),
    cube_is_not_reset=("cube = SOLVED[:]", "cube = SOLVED"),
    rows_from_the_front=("for z in (-1, 0, 1)", "for z in (1, 0, -1)"),
    one_sticker_stays=(
        "def judge(",
        'MOVES["B-"].remove(next(m for m in MOVES["B-"] if m[0] == INDEX[(0, -1, -1), (0, 0, -1)]))'
        "\n\n\ndef judge(",
    ),
)
_ROWS = "rows = {next(tokens) for _ in range(height)}"
_CODES = "codes = {code for row in rows for code in codes_in(row)}"
SCAN_BUGS = _bugs(
    "scan",
    counts_each_placed_row=(
        _CODES,
        "codes = [code for row in rows for code in codes_in(row)]",
    ),
    one_code_a_row=("for code in codes_in(row)}", "for code in codes_in(row)[-1:]}"),
    misses_last_two_bits=('f"{int(row, 16):b}"', 'f"{int(row, 16) & ~3:b}"'),
    thickness_up_to_nine=("unit = min(a, b, c)", "unit = min(a, b, c, 9)"),
    reads_every_sixth_row=(_ROWS, "rows = [next(tokens) for _ in range(height)][::6]"),
    keeps_codes_between_grids=(
        "codes = {code for",
        "codes = (codes if case > 1 else set()) | {code for",
    ),
    skips_codes_of_earlier_grids=(
        _CODES,
        f"{_CODES}; seen = seen if case > 1 else set(); codes, seen = codes - seen, codes | seen",
    ),
    equal_sums_count_once=(
        "sum(sum(c) for c in codes if (3 * sum(c[::2]) + sum(c[1::2])) % 10 == 0)",
        "sum({sum(c) for c in codes if (3 * sum(c[::2]) + sum(c[1::2])) % 10 == 0})",
    ),
    weights_swapped=("3 * sum(c[::2]) + sum(c[1::2])", "sum(c[::2]) + 3 * sum(c[1::2])"),
)
BUGS = JUDGE_BUGS + CUBE_BUGS + SCAN_BUGS

# No bugs: each relies on the statement, and fails only on harder inputs.
RELIANCES = _bugs(
    "scan",
    blank_first_row=(_ROWS, "first, *rows = [next(tokens) for _ in range(height)]; int(first)"),
    blank_last_row=(_ROWS, "*rows, last = [next(tokens) for _ in range(height)]; int(last)"),
    blank_first_bit=(_CODES, f"{_CODES}; [{{'0', '1', '2', '3'}}.remove(row[0]) for row in rows]"),
    blank_last_bit=('f"{int(row, 16):b}"', 'f"{int(row, 16) & ~1:b}"'),
    no_repeats=(
        _ROWS + "\n        " + _CODES,
        """\
rows = [codes_in(next(tokens)) for _ in range(height)]
        codes = [c for above, row in zip([[], *rows], rows) for c in row if c not in above]""",
    ),
)
