"""The one way in which a machine is run: a function that is written to fit its signature.

A routine works on two lists of slots, the values and their types. It is given a linked instruction:

    (routine, mark, input slots..., output slots..., state slots...)

It checks the inputs, calls the machine, checks the result, and only then writes the outputs, the
state, and its mark in slot 0. CPython notices Ctrl-C only at calls and loops, and those last
statements have neither. So an instruction happens whole or not at all, and slot 0 tells which.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import CodeType
from typing import Any

from shapex_core.machine.signature import Signature

Linked = tuple[Any, ...]
Routine = Callable[[list[Any], list[Any], Linked], None]
MARK_SLOT = 0


def copy_routine(values: list[Any], types: list[Any], linked: Linked) -> None:
    _, mark, origin, target = linked
    values[target], types[target], values[MARK_SLOT] = values[origin], types[origin], mark


def make_routine(
    signature: Signature,
    run: Callable[..., Any],
    *,
    mismatch: Callable[[], Exception],
    failure: Callable[[BaseException], BaseException],
    check: Callable[[Any], None],
) -> Routine:
    """The three callbacks are for what is rare: a wrong input, an exception, an unusual result."""
    names: dict[str, Any] = {"run": run, "mismatch": mismatch, "failure": failure, "check": check}
    for at, port in enumerate(signature.operands):
        names[f"input_type{at}"] = port.type
    for at, port in enumerate(signature.outputs):
        names[f"output_type{at}"], names[f"class{at}"] = port.type, port.type._class
    code = _compiled(
        tuple(port.optional for port in signature.operands),
        tuple(port.optional for port in signature.outputs),
        signature.returns_tuple,
        len(signature.memories) + bool(signature.dice),
    )
    names["__name__"] = __name__  # Shows that the routine's frame is not the machine's.
    exec(code, names)
    routine: Routine = names["routine"]
    return routine


# Only numbers are filled in, never a plugin's text.
_TEMPLATE = """
def routine(values, types, linked):
    _, mark, {slots} = linked
    if {inputs_are_ready}:
        try:
            {result} = run({arguments})
        except BaseException as fault:
            raise failure(fault) from fault
        {unpack}
        {store}
    elif {inputs_are_ready_or_none}:
        {clear}
    else:
        raise mismatch()
    values[{mark_slot}] = mark
"""


@cache
def _compiled(
    inputs: tuple[bool, ...], outputs: tuple[bool, ...], returns_tuple: bool, state_count: int
) -> CodeType:
    """`inputs` and `outputs` tell, for each, whether it may be None."""
    ins, outs, states = range(len(inputs)), range(len(outputs)), range(state_count)
    stores = [*_stores(outputs), *_each("values[state{0}] = new_state{0}", states)]
    source = _TEMPLATE.format(
        slots=", ".join([*_each("in{0}", ins), *_each("out{0}", outs), *_each("state{0}", states)]),
        inputs_are_ready=_inputs_fit(inputs),
        inputs_are_ready_or_none=_inputs_fit([True] * len(inputs)),
        result=", ".join(["result", *_each("new_state{0}", states)]),
        arguments=", ".join([*_each("values[in{0}]", ins), *_each("values[state{0}]", states)]),
        unpack="\n        ".join(_unpacking(outputs, returns_tuple)),
        store="; ".join(stores),
        clear="; ".join(_each("values[out{0}] = types[out{0}] = None", outs)) or "pass",
        mark_slot=MARK_SLOT,
    )
    return compile(source, "<routine>", "exec")


def _inputs_fit(optional: Iterable[bool]) -> str:
    exact = "types[in{0}] is input_type{0}"
    tests = (
        (f"(types[in{{0}}] is None or {exact})" if may_be_none else exact).format(at)
        for at, may_be_none in enumerate(optional)
    )
    return " and ".join(tests) or "True"


def _unpacking(outputs: tuple[bool, ...], returns_tuple: bool) -> Iterator[str]:
    """Name the results. Only those that are not of exactly the promised class need `check`."""
    names = f"[{', '.join(_each('result{0}', range(len(outputs))))}]"
    if returns_tuple:
        yield f"if not isinstance(result, tuple) or len(result) != {len(outputs)}: check(result)"
        yield f"{names} = result"
    else:
        yield "result0 = result" if outputs else "if result is not None: check(result)"
    for at, optional in enumerate(outputs):
        is_value = f" and result{at} is not None" if optional else ""
        yield f"if type(result{at}) is not class{at}{is_value}: check(result)"


def _stores(outputs: tuple[bool, ...]) -> Iterator[str]:
    for at, optional in enumerate(outputs):
        yield f"values[out{at}] = result{at}"
        no_type = f"None if result{at} is None else " if optional else ""
        yield f"types[out{at}] = {no_type}output_type{at}"


def _each(pattern: str, numbers: range) -> list[str]:
    return [pattern.format(number) for number in numbers]
