"""JSON-RPC's error codes, and the checking of a call's parameters."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
PRODUCT_ERROR = -32000

MAX_SOLVE_SECONDS = 30


class RpcError(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class Form(NamedTuple):
    description: str
    fits: Callable[[Any], bool]


_VALUE_TYPES = {str, type(None)}
TEXT = Form("a string", lambda given: type(given) is str)
TEXTS = Form(
    "an array of strings", lambda given: type(given) is list and all(map(TEXT.fits, given))
)
VALUES = Form(
    "an array of strings and nulls",
    lambda given: type(given) is list and _VALUE_TYPES.issuperset(map(type, given)),
)
REGISTERS = Form(
    "an object of strings and nulls",
    lambda given: type(given) is dict and VALUES.fits(list(given.values())),
)
SECONDS = Form(
    f"a number from 0 to {MAX_SOLVE_SECONDS}",
    lambda given: type(given) in (int, float) and 0 <= given <= MAX_SOLVE_SECONDS,
)
FORMAT = Form('"readable" or "judge"', lambda given: given in ("readable", "judge"))


class Method(NamedTuple):
    function: Callable[..., object]
    required: Mapping[str, Form]
    optional: Mapping[str, Form]

    def call(self, params: Mapping[str, object]) -> object:
        """Check the parameters and call the function. A null counts as left out."""
        given = {}
        for name, value in params.items():
            form = self.required.get(name) or self.optional.get(name)
            if form is None:
                known = ", ".join([*self.required, *self.optional])
                raise RpcError(INVALID_PARAMS, f"unknown parameter {name!r:.40} (use {known})")
            if value is not None:
                if not form.fits(value):
                    raise RpcError(INVALID_PARAMS, f"{name} must be {form.description}")
                given[name] = value
        for name in self.required:
            if name not in given:
                raise RpcError(INVALID_PARAMS, f"the parameter {name} is missing")
        return self.function(**given)
