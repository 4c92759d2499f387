"""The real `shapex serve` process, from Python."""

import json
import socket
import subprocess
import sys
import time

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.support import ROCKET


def call(machine, operand, id=1):
    params = {"machine": machine, "operands": [operand]}
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": "apply", "params": params})


def client(address):
    return connect(address, proxy=None)


def is_serving(address):
    with client(address) as connection:
        connection.send(call("mirror", "CrRg----"))
        return json.loads(connection.recv(30))["result"] == {"outputs": ["----RgCr"]}


def test_the_streams_survive_anything_and_end_with_the_input(serve_command):
    lines = [
        b"\xef\xbb\xbf" + call("unruly", "print", 1).encode() + b"\r",
        b"",
        b"\xff{",
        b"[" * 100_000,
        b"x" * 5_000_000,
        call("unruly", "exit", 2).encode(),
        call("unruly", "read", 3).encode(),
        b" " * 100_000,
        call("mirror", "CrRg----", 4).encode().ljust(2**20),
    ]
    done = subprocess.run(serve_command, input=b"\n".join(lines), capture_output=True, timeout=60)
    answers = map(json.loads, done.stdout.splitlines())
    assert [(each["id"], each.get("result") or each["error"]["code"]) for each in answers] == [
        (1, {"outputs": ["print"]}),
        (None, -32700),
        (None, -32700),
        (None, -32600),
        (2, -32000),
        (3, {"outputs": ["nothing"]}),
        (4, {"outputs": ["----RgCr"]}),
    ]
    assert done.returncode == 0
    assert {b"loading", b"printed", b"written"} == set(done.stderr.split())


def test_it_listens_on_loopback_with_a_random_token(address):
    assert address.startswith("ws://127.0.0.1:")
    assert len(address.partition("?token=")[2]) >= 32


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9%FF"])
def test_a_wrong_token_is_turned_away(address, query):
    with pytest.raises(InvalidStatus, match="403"), client(address.partition("?")[0] + query):
        pass
    assert is_serving(address)


def test_a_token_can_be_given(serve_command):
    command = [*serve_command, "--websocket", "0", "--token", "my +&token"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.endswith("?token=my%20%2B%26token")
            assert is_serving(address)
        finally:
            server.kill()


def test_an_oversized_message_ends_only_its_connection(address):
    with client(address) as connection, pytest.raises(ConnectionClosedError):  # noqa: PT012
        connection.send("x" * (2**20 + 1))
        connection.recv(30)
    assert is_serving(address)


def test_bad_messages_leave_the_connection_open(address):
    with client(address) as connection:
        for message, code in ("{", -32700), (b"\xff", -32700), (call("unruly", "exit"), -32000):
            connection.send(message)
            assert json.loads(connection.recv(30))["error"]["code"] == code


def test_a_client_that_vanishes_mid_call_stalls_nobody(address, tmp_path):
    gate = tmp_path / "gate"
    with client(address) as connection:
        connection.send(call("unruly", f"wait:{gate}"))
        deadline = time.monotonic() + 30
        while not gate.with_suffix(".started").exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        connection.socket.shutdown(socket.SHUT_RDWR)
        assert is_serving(address)
    gate.touch()
    assert is_serving(address)


def test_a_long_solve_stalls_no_other_client(address):
    params = {"target": ROCKET, "timeout": 30}
    with client(address) as busy:
        busy.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "solve", "params": params}))
        assert is_serving(address)
        with pytest.raises(TimeoutError):
            busy.recv(0)


def test_a_port_in_use_is_an_error(shapex):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in shapex("serve", "--websocket", taken.getsockname()[1]).refusal


@pytest.mark.parametrize("words", ["--token x", "--websocket 70000", "--websocket 0 --token="])
def test_bad_usage(shapex, words):
    assert shapex("serve", *words.split()).refusal


def test_a_missing_extra_gives_its_command(shapex, monkeypatch):
    monkeypatch.delitem(sys.modules, "shapex_bridge.websocket", raising=False)
    monkeypatch.setitem(sys.modules, "websockets.exceptions", None)
    assert 'pip install "shapex-vm[websocket]"' in shapex("serve", "--websocket", "0").refusal
