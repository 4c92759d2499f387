"""The value types that every rule set has."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NewType, TypeVar

import attrs

from shapex_core.errors import InputError, quote
from shapex_core.machine.values import ValueType
from shapex_core.rules import Color, Kind, Rules
from shapex_core.shape import Shape, split_cells

Paint = NewType("Paint", str)
Turns = NewType("Turns", int)
T = TypeVar("T")


def builtin_types(rules: Rules, rule_sets: Iterable[Rules]) -> list[ValueType[Any]]:
    codes = _ShapeCodes(rules, tuple(other for other in rule_sets if other.name != rules.name))
    paints = {color.letter: color.letter for color in rules.colors if color.paint}
    turns = {str(count): count for count in range(1, rules.width)}
    return [
        ValueType(
            "shape",
            Shape,
            codes.parse,
            codes.format,
            literal=False,
            examples=tuple(map(str, rules.raw_shapes)),
            fold_case=codes.fold_case,
        ),
        _choice("paint", Paint, "paint colour", paints),
        _choice("turns", Turns, "turn count", turns),
        _choice("bool", bool, "truth value", {"False": False, "True": True}),
        ValueType("int", int, _parse_int, examples=("0", "1", "2", "3")),
        ValueType("str", str, str),
    ]


def _choice(name: str, annotation: object, noun: str, values: Mapping[str, T]) -> ValueType[T]:
    spellings = {text.lower(): text for text in values}

    def parse(text: str) -> T:
        if text not in values:
            raise InputError(f"{quote(text)} is not a {noun} (use one of {' '.join(values)})")
        return values[text]

    return ValueType(
        name,
        annotation,
        parse,
        lambda value: str(parse(str(value))),
        examples=tuple(values),
        fold_case=lambda text: spellings.get(text.lower(), text),
    )


def _parse_int(text: str) -> int:
    # int() alone would also take "1_0", spaces and the digits of other scripts.
    if not re.fullmatch("-?[0-9]{1,4000}", text):
        raise InputError(f"{quote(text)} is not a whole number")
    return int(text)


@attrs.frozen
class _ShapeCodes:
    """Reads and writes shapes under one rule set, knowing which others exist."""

    rules: Rules
    others: tuple[Rules, ...]

    def parse(self, code: str) -> Shape:
        try:
            return self.rules.parse(code)
        except InputError as error:
            if fitting := [other.name for other in self.others if _allows(other, code)]:
                hint = f"it is valid under the rule set {' or '.join(fitting)}"
                raise InputError(f"{error.message}; {hint}") from None
            raise

    def format(self, shape: Shape) -> str:
        return str(self.rules.check(shape))

    def fold_case(self, code: str) -> str:
        kinds, colors = _by_lower_case(self.rules.kinds), _by_lower_case(self.rules.colors)
        if len(kinds) < len(self.rules.kinds) or len(colors) < len(self.rules.colors):
            return code

        def respell(cell: str) -> str:
            kind, color = cell[:1], cell[1:]
            # "Cu" is how codes are normally written, so it was never meant as the kind "c".
            if not (kind.isupper() and color.islower()):
                kind = kinds.get(kind.lower(), kind)
            return kind + colors.get(color.lower(), color)

        return ":".join("".join(map(respell, split_cells(layer))) for layer in code.split(":"))


def _by_lower_case(entries: Iterable[Kind | Color]) -> dict[str, str]:
    return {entry.letter.lower(): entry.letter for entry in entries}


def _allows(rules: Rules, code: str) -> bool:
    try:
        rules.parse(code)
    except InputError:
        return False
    return True
