"""The first-party plugins, given machines with unions."""

import json
from pathlib import Path

import pytest

from shapex_bridge import Bridge
from shapex_core import VM, Registry, parse_program
from shapex_machines.stock import STOCK
from shapex_plan import plan
from shapex_playground.worker.session import Session
from shapex_solver import solve
from tests import unions

PLUGIN = "--plugin", unions.__file__


@pytest.fixture(scope="module")
def registry():
    return Registry([*STOCK, unions])


def ask(handle, method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    answer = json.loads(handle(json.dumps(request)))
    return answer.get("result") or answer["error"]["message"]


@pytest.mark.parametrize(
    ("operand", "text", "member"),
    [
        (True, "True", "bool"),
        (1, "1", "int"),
        ("1", "1", "int"),
        (0.5, "0.5", "float"),
        ({"type": "str", "value": "1"}, "1", "str"),
        ({"type": "float", "value": 1}, "1.0", "float"),
        (None, None, None),
    ],
)
def test_the_bridge_takes_and_tells_members(registry, operand, text, member):
    result = ask(Bridge(registry).handle, "apply", machine="echo", operands=[operand])
    assert result == {"outputs": [text], "types": [member]}


def test_the_bridge_lists_members_and_refuses_others(registry):
    handle = Bridge(registry).handle
    ports = {each["name"]: each["operands"][0] for each in ask(handle, "machines")["machines"]}
    assert (ports["sort"]["members"], "members" in ports["cut"]) == (["shape", "paint"], False)
    refusal = ask(handle, "apply", machine="echo", operands=[{"type": "paint", "value": "r"}])
    assert refusal == "echo: value must be of type bool|int|float|str, not paint"


def test_the_solver_gives_a_union_a_shape_or_a_setting(registry):
    without = ["cut", "rotate", "stack", "paint"]
    program = solve("--SuRuCu", registry, sources=["CuRuSu--"], without=without).program
    assert str(program.instructions[-1]).endswith("flip r1 True")
    vm = VM(registry)
    vm.load(program)
    vm.run()
    assert vm.registers()["r100"] == "--SuRuCu"


def test_a_factory_supplies_the_paint_that_a_union_takes(registry):
    program = parse_program("red, _ = sort r True\nr100 = paint CuCuCuCu red", registry)
    assert list(plan(program, registry).as_json()["paints"]) == ["r"]


def test_generated_judge_inputs_use_unions_and_run(shapex):
    inputs = [shapex("generate", "judge", "--seed", seed, *PLUGIN).answer for seed in range(1, 9)]
    assert any("\n5 " in text for text in inputs)
    assert all(shapex("judge", *PLUGIN, stdin=text).answer for text in inputs)


def test_the_playground_shows_each_value_as_its_member(tmp_path):
    session, source = Session(str(tmp_path)), Path(unions.__file__).read_text()

    def handle(request):
        return session.handle(request, source)

    reports = ask(handle, "try_plugin", source=source, under="shapez1")["machines"]
    assert [(each.get("failure"), len(each["samples"])) for each in reports] == [(None, 4)] * 5
    words = ["cucucucu", "r"]
    row = ask(handle, "try_machine", source=source, under="shapez1", machine="sort", words=words)
    step = ask(handle, "run_to", program="r1, r2 = sort CuCuCuCu r")["last"]
    for shown in row, step:
        extras = [value.keys() - {"text"} for value in shown["inputs"] + shown["outputs"]]
        assert extras == [{"svg"}, {"color"}, set(), {"svg"}]
