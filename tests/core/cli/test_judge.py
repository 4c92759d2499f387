import io
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings

import shapex_core
from shapex_core.cli.main import main
from tests.strategies import damaged, judge_programs
from tests.support import EXAMPLES, LOGO, SHAPEX, as_people_save, cases, run_process

LOGO_PROGRAM = (EXAMPLES / "logo.txt").read_text()
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@cases("judge")
@pytest.mark.parametrize("flags", [[], ["--strict"]])
def test_recorded_cases(shapex, path, answer, flags):
    assert shapex("judge", path, *flags).answer == answer


@cases("judge")
@as_people_save
def test_recorded_cases_as_people_save_them(shapex, path, answer, save):
    assert shapex("judge", stdin=save(path.read_text())).answer == answer


@given(judge_programs())
def test_programs_agree_with_the_model(shapex, case):
    text, registers = case
    assert shapex("judge", stdin=text).answer == registers.get("r100", "None")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4 50 2 u", "paint: 'u' is not a paint colour (use one of r g b y p c w)"),
        ("4 1 2 None", "paint: 'None' is not a paint colour"),
        ("2 50 2 0", "rotate: '0' is not a turn count (use one of 1 2 3)"),
        ("2 1 2 4", "rotate: '4' is not a turn count"),
        ("2 1 2 r", "rotate: 'r' is not a turn count"),
        ("1 50 2 2", "cut: two outputs share a register"),
        ("1 1 2 02", "cut: two outputs share a register"),
        ("3 1 1 101", "stack: a register must be from 1 to 100, not '101'"),
        ("3 0 1 2", "stack: a register must be from 1 to 100, not '0'"),
        ("3 1 1_0 2", "stack: a register must be a whole number, not '1_0'"),
        ("3 1 1", "stack: write '3 BOTTOM TOP STACKED', not '3 1 1'"),
        ("3 1 1 2 2", "stack: write '3 BOTTOM TOP STACKED', not '3 1 1 2 2'"),
        ("5 1 100", "unknown opcode '5' (use one of 1 cut, 2 rotate, 3 stack, 4 paint"),
    ],
)
def test_a_bad_instruction_is_refused_even_after_good_ones_of_its_opcode(shapex, line, message):
    text = f"1 5\nCuCuCuCu\n1 1 2 3\n2 1 2 1\n3 1 1 100\n4 1 2 r\n{line}\n"
    assert shapex("judge", stdin=text).refusal.startswith(f"standard input, line 7: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "standard input: the input ends where the header 'N M' should be"),
        ("My logo v2\n1 1\n", "line 1: expected the counts of shapes and instructions"),
        ("My logo\n1 1\n", "line 1: the count of shapes must be a whole number, not 'My'"),
        ("2 1\nCuCuCuCu\n2 1 100 1\n", "line 3: expected initial shape 2 of 2"),
        ("1 1\nCuCuCuCu\nRuRuRuRu\n2 1 100 1\n", "line 3: unknown opcode 'RuRuRuRu' (line 1 ann"),
        ("1 2\nCuCuCuCu\n2 1 100 1\n", "line 3: the input ends after 1 of the 2 instructions"),
        ("1 1\nCuCuCuCu\n2 1 100 1\n2 1 2 1\n", "line 4: '2 1 2 1' comes after the 1 instruction"),
        ("1 1\nCuCuCuXu\n2 1 100 1\n", "line 2: 'CuCuCuXu' is not a shapex shape"),
        ("101 1\n", "line 1: the count of shapes must be from 0 to 100"),
        ("1 10000001\n", "line 1: the count of instructions must be from 0 to 10,000,000"),
    ],
)
def test_a_bad_frame_is_refused(shapex, text, message):
    assert message in shapex("judge", stdin=text).refusal


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"1 1\n{LOGO}\n4 1 100 r\n", "RrCr--Cr:----Rr--"),
        ("100 0\n" + "CuCuCuCu\n" * 99 + "Su------\n", "Su------"),
        ("1 10001\nCu------\n" + "2 1 100 1\n" * 10001, "--Cu----"),
        ("1 1\ncucucucu\n4 1 100 r\n", "CrCrCrCr"),
    ],
    ids=["layered", "100-shapes", "long", "case"],
)
def test_only_strict_enforces_the_problems_limits(shapex, text, answer):
    assert shapex("judge", stdin=text).answer == answer
    assert "line " in shapex("judge", "--strict", stdin=text).refusal


@settings(max_examples=300)
@given(damaged(LOGO_PROGRAM))
@pytest.mark.slow
def test_any_bytes_give_an_answer_or_a_refusal(shapex, data):
    result = shapex("judge", stdin=data)
    assert result.answer if result.status == 0 else result.refusal.startswith("standard input")


def test_errors_name_the_file(shapex, tmp_path):
    path = tmp_path / "logo.txt"
    assert shapex("judge", path).refusal.startswith(f"{path}: cannot read it")
    path.write_text("1 1\nCuCuCuCu\n4 1 100 u\n")
    assert shapex("judge", path).refusal.startswith(f"{path}, line 3: paint:")


def test_debug_shows_the_traceback(shapex):
    assert "Traceback" in shapex("judge", "--debug").err


def test_a_plugin_adds_an_opcode(shapex):
    text = "1 2\nCrRg----\n5 1 2\n5 1 100\n"
    assert shapex("judge", "--plugin", EXAMPLES / "mirror.py", stdin=text).answer == "----RgCr"


def test_an_installed_plugin_is_not_even_imported(shapex, install):
    install("loud", "raise SystemExit")
    assert shapex("judge", stdin=LOGO_PROGRAM).answer == LOGO


def test_help_and_version(shapex):
    assert "example:\n  shapex judge" in shapex("judge", "--help").answer
    assert "  judge  " in shapex("--help").answer
    assert shapex("--version").answer == f"shapex {shapex_core.__version__}"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["jugde"], "unknown command 'jugde' (did you mean 'judge'?)"),
        (["judge", "--strct"], "unrecognized arguments: --strct (see 'shapex judge --help')"),
        (["--rules", "shapex", "judge"], "the command comes first"),
        (["judge", "--rules", "shapx"], "offer: shapex; use one, or load its plugin"),
    ],
)
def test_bad_usage(shapex, words, message):
    assert message in shapex(*words).refusal


def test_at_a_terminal_it_says_what_it_waits_for(monkeypatch, capsys):
    terminal = io.TextIOWrapper(io.BytesIO(LOGO_PROGRAM.encode()))
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", terminal)
    assert main(["judge"]) == 0
    assert capsys.readouterr().err.startswith("Waiting for input")


def test_as_a_process_on_an_ascii_console():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert run_process(*SHAPEX, "judge", stdin=LOGO_PROGRAM, env=environment).answer == LOGO
    assert "\\xb2" in run_process(*SHAPEX, "judge", stdin="\xb2", env=environment).refusal


@posix_only
def test_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*SHAPEX, "judge"], **pipes) as process:
        process.stdout.close()
        _, errors = process.communicate(LOGO_PROGRAM.encode())
    assert (process.returncode, errors) == (141, b"")


@posix_only
def test_ctrl_c_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*SHAPEX, "judge"], preexec_fn=as_in_a_terminal, **pipes) as process:
        # More than a pipe holds, so the judge is surely reading by the time this returns.
        process.stdin.write(b"\n" * 1_000_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130
