"""How a plugin adds a method to the bridge."""

from collections.abc import Callable
from typing import Any

from shapex_core import Extension, InputError, Registry


class ParameterError(InputError):
    """A call's parameter is missing, unknown or out of range. The client gets the code -32602."""


class ClientGoneError(Exception):
    pass


class Request:
    """What a method is told about a call.

    `rules` is the rule set that the client named, if any; `registry` is the one to work with.
    """

    __slots__ = ("_is_gone", "registry", "rules")

    def __init__(self, registry: Registry, rules: str | None, is_gone: Callable[[], bool]) -> None:
        self.registry: Registry = registry
        self.rules: str | None = rules
        self._is_gone = is_gone

    def check_client(self) -> None:
        """End the call if nobody waits for its answer. Call this now and then in long work."""
        if self._is_gone():
            raise ClientGoneError


class BridgeMethod(Extension):
    """A JSON-RPC method. A subclass sets `name` and writes `call`, which threads may share.

    The parameters of `call` after the request are the method's own. Their annotations say what JSON
    they take: `str`, `int`, `float`, `bool`, `object`, and `Literal`, `list`, `dict` and `|` of
    those. The bridge adds `rules`, whose position is after the required ones.
    """

    def call(self, *arguments: Any, **parameters: Any) -> Any:
        """Return JSON data. For bad input, raise a `ShapexError`."""
        raise NotImplementedError
