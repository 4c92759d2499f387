"""A program in the making, which knows what each register holds so far."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Any

from shapex_compare.problems.judge.aims import Trial
from shapex_compare.problems.judge.listing import REGISTERS, Listing
from shapex_core import Instruction, Operation, Port, RunError, Shape

NUMBERS = range(1, len(REGISTERS) + 1)


class Bench:
    """Registers go by their numbers here."""

    def __init__(self, shapes: Sequence[Shape], dice: Random) -> None:
        self._dice = dice
        self._codes = tuple(map(str, shapes))
        self._steps: list[Instruction] = []
        self._values: dict[int, Any] = dict(enumerate(shapes, 1))
        self._holders = defaultdict(list, shape=list(self._values))
        """The registers that hold a value of each type, the most recently written last."""

    @property
    def length(self) -> int:
        return len(self._steps)

    @property
    def listing(self) -> Listing:
        return Listing(self._codes, tuple(self._steps))

    @property
    def filled(self) -> list[int]:
        return [register for holders in self._holders.values() for register in holders]

    def attempt(self, machine: Operation, reading: int | None, with_none: bool) -> Trial | None:
        """Try a machine on operands chosen by chance. None if it does not take them."""
        ports = list(takewhile(can_choose, machine.operands))
        operands = [self._operand(port, with_none) for port in ports]
        if reading is not None:
            fitting = [at for at, port in enumerate(ports) if self._fits(reading, port)]
            if not fitting:
                return None
            operands[self._dice.choice(fitting)] = reading
        arguments = [
            port.type.parse(each) if isinstance(each, str) else self._values.get(each)
            for port, each in zip(ports, operands, strict=True)
        ]
        try:
            results = machine.call(*arguments)
        except RunError as error:
            if error.refused:
                return None
            raise
        values = tuple([self._values.get(each) for each in operands if isinstance(each, int)])
        return Trial(machine, tuple(operands), values, results)

    def commit(self, trial: Trial, outputs: Sequence[int]) -> None:
        words = [REGISTERS[each - 1] if isinstance(each, int) else each for each in trial.operands]
        places = [REGISTERS[each - 1] for each in outputs]
        self._steps.append(Instruction(trial.machine.name, tuple(words), tuple(places)))
        for register, port, value in zip(
            outputs, trial.machine.outputs, trial.results, strict=True
        ):
            for holders in self._holders.values():
                if register in holders:
                    holders.remove(register)
            self._values[register] = value
            if member := port.type.member_of(value):
                self._holders[member.name].append(register)

    def _holding(self, port: Port) -> list[int]:
        return [each for member in port.type.members for each in self._holders[member.name]]

    def _fits(self, register: int, port: Port) -> bool:
        is_none = self._values.get(register) is None
        return not port.type.literal and (is_none or register in self._holding(port))

    def _operand(self, port: Port, with_none: bool) -> int | str:
        dice = self._dice
        if port.type.literal:
            return dice.choice(port.type.examples)
        holders = self._holding(port)
        if not holders or ((with_none or port.optional) and dice.random() < 0.4):
            emptied = [register for register, value in self._values.items() if value is None]
            unwritten = [register for register in NUMBERS if register not in self._values]
            choices = (emptied if dice.random() < 0.6 else unwritten) or emptied + unwritten
            return dice.choice(choices or holders or NUMBERS)
        # Late results make long chains, and the oldest values keep thin shapes in the mix.
        roll = dice.random()
        return dice.choice(holders[-4:] if roll < 0.4 else holders[:10] if roll < 0.7 else holders)


def can_choose(port: Port) -> bool:
    return not port.type.literal or bool(port.type.examples)
