"""JSON-RPC 2.0: a message in, its answer out."""

from math import isfinite
from typing import Any, NoReturn

from shapex_bridge.methods import Methods
from shapex_bridge.params import (
    INTERNAL_ERROR,
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    PARSE_ERROR,
    PRODUCT_ERROR,
    RpcError,
)
from shapex_core import Registry, ShapexError

MAX_MESSAGE_BYTES = 1 << 20
MAX_BATCH = 1000
Response = dict[str, object]


class Bridge:
    """Answers JSON-RPC messages. It keeps no state between them, and threads can share it."""

    def __init__(self, registry: Registry) -> None:
        import json  # Every command imports this module, and few need json.

        self._methods = Methods(registry).table
        self._decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
        self._encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def handle(self, message: str | bytes) -> str | None:
        """Return the answer, as one line of ASCII; None for notifications. This never raises."""
        answer = self._answer(message)
        return self._encode(answer) if answer else None

    def _answer(self, message: str | bytes) -> Response | list[Response] | None:
        if len(message) > MAX_MESSAGE_BYTES:
            return _error(None, INVALID_REQUEST, f"a message may have {MAX_MESSAGE_BYTES:,} bytes")
        try:
            text = message if isinstance(message, str) else message.decode()
            # .NET's writers begin a stream with a byte-order mark unless told not to.
            request = self._decode(text.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            return _error(None, PARSE_ERROR, f"this is not usable JSON in UTF-8: {error}")
        if type(request) is not list:
            return self._respond(request)
        if not 0 < len(request) <= MAX_BATCH:
            return _error(None, INVALID_REQUEST, f"a batch has 1 to {MAX_BATCH:,} requests")
        return list(filter(None, map(self._respond, request)))

    def _respond(self, request: Any) -> Response | None:
        if type(request) is not dict:
            return _error(None, INVALID_REQUEST, "a request is an object")
        id_, name, params = request.get("id"), request.get("method"), request.get("params", {})
        if not (id_ is None or type(id_) in (int, str) or (type(id_) is float and isfinite(id_))):
            return _error(None, INVALID_REQUEST, "an id is a string, a number or null")
        if request.get("jsonrpc") != "2.0" or type(name) is not str:
            return _error(
                id_, INVALID_REQUEST, 'a request needs "jsonrpc": "2.0" and a method name'
            )
        if type(params) not in (dict, list):
            return _error(id_, INVALID_REQUEST, "params is an object")
        response: Response
        try:
            response = {"jsonrpc": "2.0", "id": id_, "result": self._call(name, params)}
        except RpcError as error:
            response = _error(id_, error.code, str(error))
        except ShapexError as error:
            response = _error(id_, PRODUCT_ERROR, str(error), data={"line": error.line})
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            response = _error(id_, INTERNAL_ERROR, f"{type(error).__name__}: {error}")
        return response if "id" in request else None

    def _call(self, name: str, params: dict[str, object] | list[object]) -> object:
        if name not in self._methods:
            known = ", ".join(self._methods)
            raise RpcError(METHOD_NOT_FOUND, f"unknown method {name!r:.40} (use one of {known})")
        if isinstance(params, dict):
            return self._methods[name].call(params)
        # Lua cannot tell an empty array from an empty object.
        if params:
            raise RpcError(INVALID_PARAMS, "give the parameters by name, in an object")
        return self._methods[name].call({})


def _error(id_: object, code: int, message: str, **more: object) -> Response:
    return {"jsonrpc": "2.0", "id": id_, "error": {"code": code, "message": message, **more}}


def _refuse_constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not part of JSON")
