"""Writes a program whose last steps aim at some rules, and carry the outcome to R100."""

import sys
from itertools import dropwhile
from random import Random

from shapex_compare.problems.judge.aims import (
    AIMS,
    AIMS_AT_NONE,
    Aim,
    Trial,
    builds_towers,
    is_productive,
    is_revealing,
    reads_none,
)
from shapex_compare.problems.judge.bench import NUMBERS, Bench, can_choose
from shapex_compare.problems.judge.listing import ANSWER, MOST_SHAPES, Listing
from shapex_core import Constraint, InputError, Operation, Quadrant, Registry, Shape

_TRIES = 40
_MOST_AIMS, _ROUNDS, _STEPS_A_ROUND, _LONGEST_RELAY = 5, 4, 3, 8
_LONGEST_ENDING = _MOST_AIMS * (_ROUNDS * _STEPS_A_ROUND + 1) + _LONGEST_RELAY + 1


def usable_machines(registry: Registry) -> list[Operation]:
    """The machines that have an opcode, and whose operands we can choose or leave out."""
    usable = []
    for machine in registry.machines.values():
        if machine.opcode is None:
            continue
        left_out = list(dropwhile(can_choose, machine.operands))
        if any(port.required or not port.type.literal for port in left_out):
            advice = f"give the value type {left_out[0].type.name} some examples"
            print(f"warning: no case uses the machine {machine.name} ({advice})", file=sys.stderr)
        else:
            usable.append(machine)
    if not usable:
        raise InputError(f"no machine of the rule set {registry.rules.name} has an opcode")
    return sorted(usable, key=lambda machine: machine.opcode or 0)


class Author:
    """Writes one program. Its focus is the register whose value is on the way to R100."""

    def __init__(
        self, registry: Registry, machines: list[Operation], dice: Random, *, largest: bool
    ) -> None:
        self._rules = registry.rules
        self._constraints = Constraint.offered(registry).values()
        self._dice = dice
        self._largest = largest
        # A machine with more inputs has more ways to go wrong, so it is drawn twice as often.
        self._machines = machines + [
            each for each in machines if sum(not port.type.literal for port in each.operands) > 1
        ]
        count = MOST_SHAPES if largest else dice.choice((1, 2, 3, 4, 6, MOST_SHAPES, MOST_SHAPES))
        self._bench = Bench([self._initial_shape() for _ in range(count)], dice)
        # With few registers, most outputs land on a value that was there before.
        spare = NUMBERS[count:]
        self._scratch = spare if largest else dice.sample(spare, dice.choice((4, 12, 40)))
        self._likes_towers = not largest and dice.random() < 0.5

    def write(self, length: int) -> Listing:
        """Write `length` steps and then an ending; for the largest input, that many in all."""
        bench, dice = self._bench, self._dice
        self._grow(length - _LONGEST_ENDING if self._largest else length)
        focus = self._aim()
        if self._largest:
            self._grow(length - 1 - bench.length, keeping=focus)
        if self._largest or focus != ANSWER.number:
            self._show(focus)
        if not self._largest and dice.random() < 0.15:
            # The answer is R100, and not whatever was written last.
            self._grow(dice.randint(1, 3), keeping=ANSWER.number)
        return bench.listing

    def _grow(self, count: int, keeping: int | None = None) -> None:
        """Add steps that keep the registers full of varied shapes."""
        for _ in range(count):
            trial = self._find(builds_towers, tries=6) if self._likes_towers else None
            trial = trial or self._find(is_productive, tries=3) or self._any_trial()
            self._bench.commit(trial, self._free_outputs(trial, keeping))

    def _aim(self) -> int | None:
        """Add a few hard steps that feed each other, and return the focus."""
        focus = None
        aims = self._dice.sample(AIMS, self._dice.randint(1, _MOST_AIMS))
        # None wipes out all that came before it, so it gets programs of its own.
        if not self._largest and self._dice.random() < 0.15:
            aims = [self._dice.choice(AIMS_AT_NONE)]
        for aim in aims:
            if trial := self._reach(aim, focus):
                focus = self._commit_risky(trial, follow_none=aim in AIMS_AT_NONE)
                if focus and focus not in self._bench.filled:
                    return self._pass_none_on(focus)
        return focus

    def _pass_none_on(self, focus: int) -> int:
        """Send None through many machines, each time over a value.

        If any of them fails to clear its output, that value comes out at the end in place of None.
        """
        bench, dice = self._bench, self._dice
        self._grow(_STEPS_A_ROUND, keeping=focus)
        for machine in dice.sample(self._machines, min(len(self._machines), _LONGEST_RELAY)):
            trial = bench.attempt(machine, focus, with_none=False)
            if trial and None in trial.results and bench.filled:
                outputs, at = self._free_outputs(trial), dice.choice(_places_of_none(trial))
                if (target := dice.choice(bench.filled)) not in outputs:
                    outputs[at] = target
                bench.commit(trial, outputs)
                focus = outputs[at]
        return focus

    def _reach(self, aim: Aim, focus: int | None) -> Trial | None:
        """An aim may need shapes that nothing has made yet."""
        for _ in range(_ROUNDS):
            if trial := self._find(aim, focus):
                return trial
            self._grow(_STEPS_A_ROUND, keeping=focus)
        return None

    def _commit_risky(self, trial: Trial, *, follow_none: bool) -> int | None:
        """Put the outputs where slips hurt, and return the register that is worth following."""
        dice, inputs, outputs = self._dice, trial.registers, self._free_outputs(trial)
        if not outputs:
            return None
        at = followed = self._most_telling(trial)
        if follow_none and None in trial.results:
            # None must replace what a register held.
            at = followed = dice.choice(_places_of_none(trial))
            risky = dice.choice(self._bench.filled or outputs)
        else:
            risky = dice.choice([ANSWER.number, *outputs])
        if inputs and dice.random() < 0.35:
            at, risky = dice.randrange(len(outputs)), dice.choice(inputs)
        if risky not in outputs:
            outputs[at] = risky
        self._bench.commit(trial, outputs)
        # Reading must use nothing up, and change nothing.
        return dice.choice(inputs) if inputs and dice.random() < 0.15 else outputs[followed]

    def _show(self, focus: int | None) -> None:
        """Add the one step that takes the focus to R100."""
        trial = self._find(is_revealing, focus) or self._find(_writes, focus) or self._any_trial()
        outputs = self._free_outputs(trial, keeping=ANSWER.number)
        if outputs:
            outputs[self._most_telling(trial)] = ANSWER.number
        self._bench.commit(trial, outputs)

    def _most_telling(self, trial: Trial) -> int:
        places = range(len(trial.results))
        return self._dice.choice([at for at in places if trial.results[at] is not None] or places)

    def _free_outputs(self, trial: Trial, keeping: int | None = None) -> list[int]:
        count, outputs = len(trial.results), list[int]()
        choices = self._scratch if len(self._scratch) > count else NUMBERS
        while len(outputs) < count:
            if (register := self._dice.choice(choices)) != keeping and register not in outputs:
                outputs.append(register)
        return outputs

    def _find(self, aim: Aim, reading: int | None = None, tries: int = _TRIES) -> Trial | None:
        for _ in range(tries):
            machine = self._dice.choice(self._machines)
            trial = self._bench.attempt(machine, reading, with_none=aim is reads_none)
            if trial and aim(trial):
                return trial
        return None

    def _any_trial(self) -> Trial:
        if trial := self._find(lambda trial: True) or self._find(reads_none):
            return trial
        raise InputError("the machines refuse every input that was tried on them")

    def _initial_shape(self) -> Shape:
        """One layer, and often a thin one: full layers never interlock or vanish."""
        rules, dice = self._rules, self._dice
        for _ in range(1000):
            count = dice.choice((1, 1, 2, 2, 2, 3, rules.width))
            places = dice.sample(range(rules.width), count)
            cells = [self._part() if at in places else None for at in range(rules.width)]
            shape = Shape.from_cells(cells, rules.width)
            if shape and not any(each.violation(shape) for each in self._constraints):
                return shape
        raise InputError(f"the constraints of {rules.name} refuse every layer that was tried")

    def _part(self) -> Quadrant:
        kind = self._dice.choice(self._rules.kinds)
        color = self._dice.choice(self._rules.colors).letter if kind.colored else "-"
        return Quadrant(kind.letter, color)


def _writes(trial: Trial) -> bool:
    return bool(trial.results)


def _places_of_none(trial: Trial) -> list[int]:
    return [at for at, result in enumerate(trial.results) if result is None]
