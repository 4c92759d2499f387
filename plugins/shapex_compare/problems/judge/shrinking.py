"""Smaller programs that may still show a solution's mistake."""

from collections.abc import Iterator

from shapex_compare.problems.base import one_changed, shorter
from shapex_compare.problems.judge.listing import (
    ANSWER,
    MOST_SHAPES,
    REGISTERS,
    Listing,
    registers_in,
    renamed,
)
from shapex_core import Instruction, Quadrant, Register, Registry, Shape

# A longer program gets only the coarse changes, because the fine ones would be too many.
_SHORT = 40


class Shrinker:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def smaller(self, listing: Listing) -> Iterator[Listing]:
        size = _size(listing)
        return (each for each in self._variants(listing) if each.steps and _size(each) < size)

    def _variants(self, listing: Listing) -> Iterator[Listing]:
        steps = listing.steps
        yield listing.pruned()
        yield from _ended_early(listing)
        for fewer in shorter(steps, finest=len(steps) // _SHORT):
            yield listing.with_steps(*fewer)
        if len(steps) <= _SHORT:
            yield from _with_step_skipped(listing)
            yield from self._with_shortcut(listing)
            yield from _with_fewer_shapes(listing)
            for shapes in one_changed(listing.shapes, self._plainer_codes):
                yield Listing(shapes, steps)
            yield from _with_lower_registers(listing)

    def _with_shortcut(self, listing: Listing) -> Iterator[Listing]:
        """Let a step read another register, or a new initial shape, in place of a long chain."""
        trace = listing.trace(self._registry)[len(listing.shapes) :]
        for at, step in reversed(list(enumerate(trace))):
            earlier = [each for one in listing.steps[:at] for each in registers_in(one.outputs)]
            for position, operand in enumerate(step.instruction.operands):
                if operand not in earlier:
                    continue
                if isinstance(value := step.inputs[position], Shape):
                    for code in map(str, value.layers):
                        if grown := _with_new_shape(listing, code):
                            yield _reading(grown, at, position, grown.initial[-1])
                others = [*_unused(listing)[:1], *listing.initial, *earlier]
                for other in dict.fromkeys(others):
                    yield _reading(listing, at, position, other)

    def _plainer_codes(self, code: str) -> Iterator[str]:
        rules, shape = self._registry.rules, Shape.parse(code)
        cells = shape.cells
        plain = rules.raw_shapes[0].cell(0, 0) if rules.raw_shapes else None
        for replacement in None, plain:
            for at in (at for at, cell in enumerate(cells) if cell):
                changed = (*cells[:at], replacement, *cells[at + 1 :])
                if plainer := Shape.from_cells(changed, shape.width):
                    yield str(plainer)


def _size(listing: Listing) -> tuple[int, ...]:
    cells: list[Quadrant] = [c for code in listing.shapes for c in Shape.parse(code).cells if c]
    numbers = sum(register.number for register in listing.registers - {ANSWER})
    return len(listing.steps), len(listing.shapes), len(cells), len(set(cells)), numbers


def _ended_early(listing: Listing) -> Iterator[Listing]:
    """Stop after some step and show its output, for the first wrong step is what matters."""
    count = len(listing.steps)
    lengths = range(1, count) if count <= _SHORT else [1 << n for n in range(count.bit_length())]
    for length in lengths:
        *before, last = listing.steps[:length]
        for output in registers_in(last.outputs):
            swap = {output: ANSWER, ANSWER: output}
            # Swapping the two everywhere keeps an output on its input's register.
            if output not in listing.initial:
                yield listing.with_steps(*before, last).renamed(swap).pruned()
            yield listing.with_steps(*before, renamed(last, {}, swap)).pruned()


def _with_step_skipped(listing: Listing) -> Iterator[Listing]:
    """Drop a step, and let the later ones use its input where they used its output."""
    for at, step in enumerate(listing.steps):
        for output in registers_in(step.outputs):
            for operand in registers_in(step.operands):
                names = {output: operand}
                for written in {}, names:
                    later = (renamed(each, names, written) for each in listing.steps[at + 1 :])
                    yield listing.with_steps(*listing.steps[:at], *later)


def _reading(listing: Listing, at: int, position: int, register: Register) -> Listing:
    step = listing.steps[at]
    operands = (*step.operands[:position], register, *step.operands[position + 1 :])
    changed = Instruction(step.machine, operands, step.outputs)
    return listing.with_steps(*listing.steps[:at], changed, *listing.steps[at + 1 :]).pruned()


def _with_new_shape(listing: Listing, code: str) -> Listing | None:
    """Load one more shape, and move out whatever used its register."""
    count, unused = len(listing.shapes), _unused(listing)
    if count >= MOST_SHAPES or not unused:
        return None
    return Listing((*listing.shapes, code), listing.renamed({REGISTERS[count]: unused[0]}).steps)


def _with_fewer_shapes(listing: Listing) -> Iterator[Listing]:
    for kept in shorter(listing.initial):
        order = [*kept, *(each for each in listing.initial if each not in kept)]
        moved = listing.renamed(dict(zip(order, listing.initial, strict=True)))
        yield Listing(tuple(listing.shapes[each.number - 1] for each in kept), moved.steps)


def _with_lower_registers(listing: Listing) -> Iterator[Listing]:
    scratch = sorted(listing.registers - {ANSWER, *listing.initial}, key=lambda each: each.number)
    lowest = REGISTERS[len(listing.shapes) :]
    yield listing.renamed(dict(zip(scratch, lowest, strict=False)))


def _unused(listing: Listing) -> list[Register]:
    taken = {*listing.registers, *listing.initial, ANSWER}
    return [register for register in REGISTERS if register not in taken]
