"""Checks a call's parameters against the signature of a method."""

import inspect
from functools import cached_property
from typing import Any, get_type_hints

from shapex_bridge.extension import BridgeMethod, ParameterError
from shapex_bridge.forms import Form, MisfitError, form_of


class Parameters:
    """Reads the signature on the first call, so that a faulty method harms no other."""

    def __init__(self, method: BridgeMethod) -> None:
        self.method = method

    @cached_property
    def required(self) -> list[str]:
        return [each.name for each in self._declared if each.default is each.empty]

    @cached_property
    def forms(self) -> dict[str, Form]:
        """In the order of positional parameters, which a new optional one cannot disturb."""
        hints = get_type_hints(self.method.call) | {"rules": str}
        names = dict.fromkeys([*self.required, "rules", *(each.name for each in self._declared)])
        return {name: form_of(hints.get(name, object)) for name in names}

    @property
    def _declared(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.method.call).parameters.values())[1:]

    def read(self, params: dict[str, Any] | list[Any]) -> dict[str, Any]:
        """The parameters by name. A null counts as left out."""
        forms, given = self.forms, {}
        for name, value in (params if isinstance(params, dict) else self._named(params)).items():
            if (form := forms.get(name)) is None:
                raise ParameterError(f"unknown parameter {name!r:.40} (use {', '.join(forms)})")
            if value is not None:
                try:
                    given[name] = value if type(value) in form.as_is else form.read(value)
                except MisfitError:
                    raise ParameterError(f"{name} must be {form.description}") from None
        for name in self.required:
            if name not in given:
                raise ParameterError(f"the parameter {name} is missing")
        return given

    def _named(self, params: list[Any]) -> dict[str, Any]:
        # Some clients wrap their one object of parameters in an array.
        if len(params) == 1 and type(params[0]) is dict and not self._may_come_first(params[0]):
            return params[0]
        if len(params) > len(self.forms):
            raise ParameterError(f"there are too many parameters (use {', '.join(self.forms)})")
        return dict(zip(self.forms, params, strict=False))

    def _may_come_first(self, value: object) -> bool:
        try:
            next(iter(self.forms.values())).read(value)
        except MisfitError:
            return False
        return True
