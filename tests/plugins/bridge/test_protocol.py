import json
from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapex_bridge import Bridge
from tests.strategies import damaged
from tests.support import EXAMPLES, LOGO

CUT = {"machine": "cut", "operands": ["Cu------"]}


def request(method, params, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


@pytest.fixture(scope="module")
def send(discovered):
    bridge = Bridge(discovered)

    def send(message):
        answer = bridge.handle(message if isinstance(message, bytes) else json.dumps(message))
        return answer and json.loads(answer)

    return send


@pytest.mark.parametrize(
    ("method", "params", "result"),
    [
        ("apply", CUT, {"outputs": [None, "Cu------"]}),
        (
            "apply",
            {"machine": "mix", "operands": ["r", "b"], "rules": "shapez2"},
            {"outputs": ["m"]},
        ),
        (
            "apply",
            {"machine": "paint", "operands": [None, "r"], "rules": None},
            {"outputs": [None]},
        ),
        (
            "run",
            {
                "program": "rules shapez2\nr2 = pin_push r1",
                "registers": {"r1": "cr------", "r3": None},
            },
            {
                "registers": {"r1": "cr------", "r2": "P-------:cr------"},
                "types": {"r1": "shape", "r2": "shape"},
            },
        ),
        (
            "solve",
            {"target": "Cr------", "sources": ["Cu------"], "format": "judge", "timeout": 0},
            {
                "status": "solved",
                "program": "1 1\nCu------\n4 1 100 r",
                "reason": None,
                "shortest": True,
            },
        ),
        (
            "solve",
            {"target": "Sr------", "sources": ["Cu------"]},
            {"status": "impossible", "program": None, "reason": ANY, "shortest": False},
        ),
    ],
)
def test_methods(send, method, params, result):
    assert send(request(method, params)) == {"jsonrpc": "2.0", "id": 1, "result": result}


def test_machines_draw_and_the_judge_format(send):
    machines = send(request("machines", []))["result"]["machines"]
    assert next(each for each in machines if each["name"] == "rotate") == {
        "name": "rotate",
        "opcode": 2,
        "operands": [
            {"name": "shape", "type": "shape", "optional": False},
            {"name": "turns", "type": "turns", "optional": False},
        ],
        "outputs": [{"name": "turned", "type": "shape", "optional": False}],
        "description": "Turn a shape clockwise.",
        "stateful": False,
    }
    assert send(request("draw", {"code": LOGO}))["result"]["svg"].startswith("<svg")
    program = (EXAMPLES / "logo.txt").read_text()
    assert send(request("run", {"program": program}))["result"]["registers"]["r100"] == LOGO
    assert send(request("run", {"program": ""}))["result"] == {"registers": {}, "types": {}}


@pytest.mark.parametrize("id", [0, "", "a\ud800", 1.5, None, 10**30])
def test_ids_come_back(send, id):
    assert send(request("apply", CUT, id))["id"] == id


def test_notifications_and_batches(send):
    notifications = [{"jsonrpc": "2.0", "method": name} for name in ("machines", "nosuch")]
    assert [send(notifications[0]), send(notifications[1]), send(notifications)] == [None] * 3
    answers = send([request("apply", CUT, "a"), *notifications, 7, request("nosuch", {}, "b")])
    outcomes = [(each["id"], each.get("error", {}).get("code")) for each in answers]
    assert outcomes == [("a", None), (None, -32600), ("b", -32601)]


@pytest.mark.parametrize(
    ("message", "code", "id"),
    [
        (b"{", -32700, None),
        (b'"\xff"', -32700, None),
        (b"NaN", -32700, None),
        (b"[" * 200_000, -32700, None),
        (b"1" * 5000, -32700, None),
        (b" " * 2**20 + b"1", -32600, None),
        (b'{"jsonrpc": "2.0", "method": "machines", "id": 1e999}', -32600, None),
        ([], -32600, None),
        ([{}] * 1001, -32600, None),
        ("apply", -32600, None),
        ({"jsonrpc": "2.0", "method": 1}, -32600, None),
        (request("apply", CUT, True), -32600, None),
        (request("apply", CUT) | {"jsonrpc": "1.0"}, -32600, 1),
        (request("apply", "cut"), -32600, 1),
        (request("__init__", {}), -32601, 1),
        (request("apply", ["cut"]), -32602, 1),
        (request("apply", {"machine": "cut"}), -32602, 1),
        (request("apply", CUT | {"operands": [[1]]}), -32602, 1),
        (request("apply", CUT | {"plugin": "mirror.py"}), -32602, 1),
        (request("solve", {"target": LOGO, "timeout": 31}), -32602, 1),
        (request("solve", {"target": LOGO, "format": "xml"}), -32602, 1),
        (request("apply", CUT | {"operands": ["cu------"]}), -32000, 1),
        (request("apply", CUT | {"rules": ""}), -32000, 1),
        (request("run", {"program": "", "registers": {"1": LOGO}}), -32000, 1),
        (request("run", {"program": "rules shapez1", "rules": "shapex"}), -32000, 1),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_errors(send, message, code, id):
    answer = send(message)
    assert (answer["error"]["code"], answer["id"]) == (code, id)
    assert "result" not in answer


def test_a_product_error_carries_its_message_and_line(send):
    assert send(request("run", {"program": "\nr2 = paint r1 u"}))["error"] == {
        "code": -32000,
        "message": "line 2: paint: 'u' is not a paint colour (use one of r g b y p c w)",
        "data": {"line": 2},
    }


def test_a_method_whose_plugin_is_off_is_not_found(discovered):
    answer = Bridge(discovered.without("draw")).handle(json.dumps(request("draw", {"code": LOGO})))
    assert json.loads(answer)["error"]["code"] == -32601


scalars = st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["cut", LOGO])
anything = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(), scalars, max_size=2)
FIELDS = {
    "apply": ["machine", "operands"],
    "run": ["program", "registers"],
    "draw": ["code", "rules"],
}
calls = st.one_of(
    st.fixed_dictionaries(dict.fromkeys(names, anything)).map(lambda p, m=method: request(m, p))
    for method, names in FIELDS.items()
)


@given(calls | damaged(json.dumps(request("apply", CUT))))
def test_no_message_is_an_internal_error(send, message):
    answer = send(message) or {}
    assert answer.get("error", {}).get("code") != -32603
