"""The picture of a program: a row for each step, from its inputs to its outputs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from shapex_core import (
    VM,
    InputError,
    Instruction,
    Name,
    Program,
    Register,
    Registry,
    Rules,
    Shape,
    Step,
)
from shapex_draw import svg
from shapex_draw.picture import MARGIN, Picture

MAX_STEPS = 60
_NUMBER_WIDTH = 36
_ARROW_WIDTH = 120


def draw_program(program: Program, registry: Registry, *, max_steps: int = MAX_STEPS) -> Picture:
    """Run a program from empty registers, and draw its first steps."""
    registry = registry.with_rules(program.rules or registry.rules.name)
    return draw_instructions(program.instructions, registry, program.source, max_steps)


def draw_instructions(
    instructions: Iterable[Instruction], registry: Registry, source: str | None, max_steps: int
) -> Picture:
    if max_steps < 1:
        raise InputError(f"max_steps must be at least 1, not {max_steps}")
    pending = iter(instructions)
    vm = VM(registry)
    vm.load(Program(islice(pending, max_steps), source=source))
    omitted = sum(1 for _ in pending)
    steps: list[Step] = []
    vm.run(observer=steps.append)
    if not steps:
        raise InputError("the program has no instruction to draw", source=source)

    input_columns = max(len(step.inputs) for step in steps)
    columns = input_columns + max(len(step.outputs) for step in steps)
    width = 2 * MARGIN + _NUMBER_WIDTH + _ARROW_WIDTH + max(columns, 2) * svg.CELL_WIDTH
    elements: list[str] = []
    top: float = MARGIN
    for number, step in enumerate(steps, 1):
        try:
            texts = step.input_texts + step.output_texts
        except InputError as error:
            error.at(source, step.instruction.line)
            raise
        elements.append(svg.text(str(number), MARGIN, _middle(top) + 4, anchor="start"))
        elements += _row(step, texts, registry.rules, input_columns, top)
        lines = max((str(text).count(":") + 1 for text in texts), default=0)
        top += svg.SHAPE_SIZE + svg.LINE_HEIGHT * (1 + lines) + 2 * MARGIN
    if omitted:
        note = f"Cut off here: {omitted:,} more of {len(steps) + omitted:,} steps not shown."
        elements.append(svg.text(note, width / 2, top + MARGIN))
        top += 3 * MARGIN
    return Picture(svg.document(width, top, elements))


def _middle(top: float) -> float:
    return top + svg.LINE_HEIGHT + svg.SHAPE_SIZE / 2


def _row(
    step: Step, texts: Sequence[str | None], rules: Rules, input_columns: int, top: float
) -> Iterator[str]:
    instruction, inputs = step.instruction, len(step.inputs)
    arrow_left = MARGIN + _NUMBER_WIDTH + input_columns * svg.CELL_WIDTH
    name = instruction.machine or "copy"
    size = min(14, _ARROW_WIDTH / (len(name) * svg.LETTER_WIDTH))
    yield svg.arrow(arrow_left + 8, arrow_left + _ARROW_WIDTH - 8, _middle(top))
    yield svg.text(name, arrow_left + _ARROW_WIDTH / 2, _middle(top) - 10, size)
    places = instruction.operands + instruction.outputs
    for at, value in enumerate(step.inputs + step.outputs):
        x = (
            arrow_left
            + (at - inputs + 0.5) * svg.CELL_WIDTH
            + (_ARROW_WIDTH if at >= inputs else 0)
        )
        if isinstance(places[at], Register | Name):
            yield svg.text(str(places[at]), x, top + 10)
        if isinstance(value, Shape):
            yield svg.figure(value, rules, x, top + svg.LINE_HEIGHT)
            yield svg.caption(str(value), x, top + svg.LINE_HEIGHT + svg.SHAPE_SIZE)
        else:
            yield svg.caption(str(texts[at]), x, _middle(top) - 11)
