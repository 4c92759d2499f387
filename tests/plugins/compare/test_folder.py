import pytest

from tests.plugins.compare.bugs import BUGS
from tests.plugins.compare.conftest import baseline
from tests.support import DATA, as_people_save

INPUT, ANSWER, OTHER_ANSWER = "1\n1\nL-\n", "rww\nrww\nrww\n", "www\nwww\nwww\n"


@pytest.fixture
def compare(shapex, tmp_path):
    def run(files, command=None, problem="cube"):
        folder = tmp_path / "my cases"
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        command = command or baseline(problem)
        return shapex("compare", problem, "--with", command, "--folder", folder)

    return run


@pytest.mark.parametrize(("problem", "count"), [("judge", 4), ("cube", 2), ("scan", 7)])
def test_the_recorded_cases(shapex, problem, count):
    result = shapex("compare", problem, "--with", baseline(problem), "--folder", DATA / problem)
    assert result.answer == f"The solution is right on all {count} cases."


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("1.in", "1.out"),
        ("a.in", "a.ans"),
        ("input.txt", "output.txt"),
        ("sample_input.txt", "sample_output.txt"),
        ("Input2.txt", "expected2.txt"),
        ("case1.txt", "case1.out"),
        ("1.in.txt", "1.out.txt"),
        ("cube.in.3", "cube.out.3"),
        ("out-of-range.in", "out-of-range.out"),
    ],
)
def test_an_expected_output_has_the_last_word(compare, given, expected):
    result = compare({given: INPUT, expected: OTHER_ANSWER})
    assert f"{expected} is not the answer that shapex gives, but it is used" in result.err
    assert "Line 1 of its answer should be 'www', not 'rww'." in result.out


def test_other_files_are_left_alone(compare):
    files = {"a.in": INPUT, "a.out": b"\x7fELF\0\0", "input.py": "", "README.txt": "Mine."}
    assert compare(files).answer == "The solution is right on 1 case."


def test_numbered_files_that_are_left_out_are_named(compare):
    files = dict.fromkeys(["1.in", "2.inp", "03", "try2.py"], INPUT)
    result = compare(files | {"1.out": ANSWER.encode("utf-16-le")})
    assert "not read as cases: 1.out, 2.inp, 03 (" in result.err


def test_an_output_without_an_input_is_pointed_out(compare):
    assert "2.out is not used" in compare({"1.in": INPUT, "2.out": ANSWER}).err


def test_cases_run_in_the_order_of_their_numbers(compare, solution):
    assert "2.in)" in compare({"10.in": INPUT, "2.in": INPUT}, solution("")).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_files_as_windows_saves_them(compare, encoding):
    case = {"1.in": (DATA / "scan/left-edge.in"), "1.out": (DATA / "scan/left-edge.out")}
    texts = {name: path.read_text().replace("\n", " \r\n") + "\x1a" for name, path in case.items()}
    files = {name: text.encode(encoding) for name, text in texts.items()}
    assert compare(files, problem="scan").answer == "The solution is right on 1 case."


@as_people_save
def test_an_input_in_any_layout_is_shrunk(compare, solution, save):
    result = compare({"1.in": save("2\n2\nU+ R-\n3\nL- D+\nF+\n")}, solution("print('www')"))
    assert "Input, made smaller:\n  1\n  1\n  F+\n" in result.out


@pytest.mark.parametrize("name", ["five_layers", "one_code_a_row"])
def test_the_recorded_cases_are_shrunk(shapex, solution, name):
    (bug,) = [bug for bug in BUGS if bug.name == name]
    folder = DATA / bug.problem
    result = shapex("compare", bug.problem, "--with", solution(bug.source), "--folder", folder)
    assert result.out.split("\n\n")[1].count("\n") <= 12


def test_a_failure_that_only_the_layout_causes_is_named(compare):
    result = compare({"1.in": "# Mine.\n" + INPUT})
    assert "It is right once the input has the problem's plain layout" in result.out
    assert "Input:\n  # Mine.\n" in result.out


def test_an_input_that_shapex_refuses_runs_if_it_has_an_output(compare):
    result = compare({"1.in": INPUT + "extra\n", "1.out": ANSWER})
    assert result.status == 0
    assert "line 4: 'extra' comes after" in result.err


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "my cases: it holds no input"),
        ({"1.in": INPUT, "2.in": "1\n1\nQ+\n"}, "2.in, line 3: 'Q+' cannot be move 1"),
        ({"1.in": INPUT, "1.out": ANSWER, "1.ans": OTHER_ANSWER}, "1.ans and 1.out differ"),
        ({"1.in": "r1 = CuCuCuCu"}, "1.in, line 1"),
    ],
)
def test_bad_folders(compare, files, message):
    assert message in compare(files).refusal


def test_a_missing_folder(shapex, tmp_path):
    result = shapex("compare", "cube", "--with", baseline("cube"), "--folder", tmp_path / "no")
    assert "no: cannot read the folder" in result.refusal
