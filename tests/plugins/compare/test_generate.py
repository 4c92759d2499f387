from itertools import chain, combinations
from textwrap import dedent

import pytest

from shapex_scan import scan
from tests.plugins.compare.conftest import baseline
from tests.support import EXAMPLES

each_problem = pytest.mark.parametrize("problem", ["judge", "cube", "scan"])


@pytest.fixture
def generate(shapex):
    return lambda problem, seed, *more: shapex("generate", problem, "--seed", seed, *more).answer


@pytest.fixture
def plugin_file(tmp_path):
    def save(source):
        (tmp_path / "extra.py").write_text(dedent(source))
        return "--plugin", tmp_path / "extra.py"

    return save


def opcodes(text):
    return {words[0] for words in map(str.split, text.splitlines()[1:]) if len(words) > 1}


@each_problem
@pytest.mark.slow
def test_every_input_is_strictly_legal(shapex, generate, problem):
    inputs = {generate(problem, seed) for seed in range(1, 30)}
    assert len(inputs) == 29
    for text in inputs:
        assert shapex(problem, "--strict", stdin=text).answer


@pytest.mark.parametrize(
    ("problem", "line", "size"),
    [("judge", 0, "10 10000"), ("cube", 0, "100"), ("cube", 199, "1000"), ("scan", 1, "1999 499")],
)
def test_the_largest_inputs(shapex, generate, problem, line, size):
    text = generate(problem, 1, "--largest")
    assert text.splitlines()[line] == size
    assert shapex(problem, "--strict", stdin=text).answer != "None"


@each_problem
def test_a_seed_repeats_an_input_and_none_varies_it(shapex, generate, problem):
    assert generate(problem, 7) == generate(problem, 7)
    assert len({shapex("generate", problem).answer for _ in range(3)}) > 1


def test_a_report_names_the_command_that_makes_its_case(shapex, generate, solution, tmp_path):
    seen = tmp_path / "seen.txt"
    command = solution(f"import sys; open({str(seen)!r}, 'a').write(sys.stdin.read())")
    result = shapex("compare", "cube", "--with", command, "--seed", 3)
    assert "(shapex generate cube --seed 3000001)" in result.out
    assert seen.read_text().startswith(generate("cube", 3_000_001))


def grids(text):
    _, *lines = text.splitlines()
    while lines:
        height, width = map(int, lines[0].split())
        yield height, width, scan(lines[1 : 1 + height])
        del lines[: 1 + height]


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], {"N1", "W1", "S1", "E1"}), (["--harder"], {"N0", "W0", "S0", "E0", "repeat"})],
)
def test_grids_go_as_far_as_the_statement_and_only_harder_ones_beyond(generate, options, expected):
    found, gaps = set(), []
    texts = [generate("scan", seed, *options) for seed in range(1, 30)]
    for height, width, codes in chain.from_iterable(map(grids, texts)):
        assert codes
        ends = {code: code.bit + 56 * code.thickness for code in codes}
        for code in codes:
            below, right = height - code.row - code.height, 4 * width - ends[code]
            gaps.append((code.row, code.bit, below, right))
            found |= {"thick" if code.thickness > 9 else "thin", code.valid}
        for one, other in combinations(codes, 2):
            found |= {"repeat"} if one.digits == other.digits else set()
            found |= {"neighbour"} if (other.row, other.bit) == (one.row, ends[one] + 1) else set()
    found |= {f"{side}{min(each[at] for each in gaps)}" for at, side in enumerate("NWSE")}
    assert found == {*expected, "thick", "thin", True, False, "neighbour"}


def test_machines_of_plugins_join_the_cases(shapex, generate):
    names = "mirror", "quad_stacker", "combiner"
    options = [word for name in names for word in ("--plugin", EXAMPLES / f"{name}.py")]
    inputs = [generate("judge", seed, *options) for seed in range(1, 12)]
    assert set().union(*map(opcodes, inputs)) == set("1234578")
    for text in inputs:
        assert shapex("judge", "--strict", *options, stdin=text).answer
    result = shapex("compare", "judge", "--with", baseline("judge"), *options[:2])
    assert result.status == 1
    assert " = mirror r" in result.out


def test_an_installed_plugin_changes_no_case_and_no_answer(shapex, generate, install):
    before = [generate("judge", seed) for seed in range(1, 6)]
    install("mirror", (EXAMPLES / "mirror.py").read_text())
    install("leaf", (EXAMPLES / "combiner.py").read_text())
    assert "mirror" in shapex("machines").answer
    assert [generate("judge", seed) for seed in range(1, 6)] == before
    assert any("5" in opcodes(generate("judge", n, "--plugin", "mirror")) for n in range(1, 6))


def test_another_command_named_cube_gives_no_answers(shapex, install):
    source = """
        from shapex_core import Command, hookimpl

        class Other(Command):
            name = "cube"
            def run(self, args, context):
                print("other")

        register_commands = hookimpl(lambda: [Other()])
    """
    install("other", source)
    assert shapex("cube").out == "other\n"
    assert shapex("compare", "cube", "--with", baseline("cube"), "--cases", 2).status == 0


ODD_MACHINES = """
    from random import Random
    from shapex_core import InputError, Machine, Shape, hookimpl

    class Scramble(Machine):
        name, opcode = "scramble", 5
        def run(self, shape: Shape, *, dice: Random) -> Shape:
            return shape.rotate(dice.randrange(1, 4))

    class Picky(Machine):
        name, opcode = "picky", 6
        def run(self, shape: Shape, turns: int = 1, note: str = "none") -> Shape:
            if shape.cell(0, 0):
                raise InputError("the corner is taken")
            return shape.rotate(turns)

    class Label(Machine):
        name, opcode = "label", 7
        def run(self, shape: Shape, text: str) -> Shape:
            return shape

    register_machines = hookimpl(lambda: [Scramble(), Picky(), Label()])
"""


def test_dice_refusals_and_literals_without_examples(shapex, plugin_file, tmp_path, solution):
    options, found = plugin_file(ODD_MACHINES), set()
    for seed in range(1, 12):
        result = shapex("generate", "judge", "--seed", seed, *options)
        assert "no case uses the machine label (give the value type str" in result.err
        found |= opcodes(result.out)
        (tmp_path / f"{seed}.in").write_text(result.out)
        (tmp_path / f"{seed}.out").write_text(shapex("judge", *options, stdin=result.out).answer)
    assert found == set("123456")
    # A warning would tell of an answer that differs from the judge's.
    result = shapex("compare", "judge", "--with", solution(""), "--folder", tmp_path, *options)
    assert (result.status, result.err.count("warning")) == (1, 1)


def test_values_of_other_types_travel_in_registers(shapex, generate, plugin_file):
    options = plugin_file("""
        from typing import NewType
        from shapex_core import Machine, Shape, ValueType, hookimpl

        Height = NewType("Height", int)

        class Measure(Machine):
            name, opcode = "measure", 5
            def run(self, shape: Shape) -> Height:
                return shape.height

        class Spin(Machine):
            name, opcode = "spin", 6
            def run(self, shape: Shape, by: Height) -> Shape:
                return shape.rotate(by)

        register_machines = hookimpl(lambda: [Measure(), Spin()])
        register_value_types = hookimpl(lambda: [ValueType("height", Height, int, literal=False)])
    """)
    inputs = [generate("judge", seed, *options) for seed in range(1, 12)]
    assert set().union(*map(opcodes, inputs)) == set("123456")
    assert all(shapex("judge", "--strict", *options, stdin=text).answer for text in inputs)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("generate", "PROBLEM"),
        ("generate cubes", "invalid choice"),
        ("generate cube --seed=-1", "--seed: expected a whole number from 0"),
        ("generate cube --harder", "--harder is for scan"),
        ("compare scan --with x --folder . --harder", "--folder goes with neither"),
        ("compare cube", "--with"),
        ("compare cube --with=", "--with needs a command"),
        ("compare cube --with x --cases 0", "--cases: expected a whole number from 1"),
        ("compare cube --with x --timeout nan", "--timeout: expected seconds"),
        ("compare cube --with x --folder . --seed 1", "--folder goes with neither"),
    ],
)
def test_bad_options(shapex, words, message):
    assert message in shapex(*words.split()).refusal
