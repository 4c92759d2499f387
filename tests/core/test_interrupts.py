import gc
import random
import signal

import pytest

from shapex_core import VM, Machine, Registry, parse_program
from shapex_machines.stock import STOCK

LENGTH = 20_000


class Count(Machine):
    name = "count"

    def run(self, number: int) -> int:
        return number + 1


class Add(Machine):
    name = "add"

    def run(self, one: int, other: int) -> int:
        return one + other


class CountTwo(Machine):
    name = "count_two"

    def run(self, one: int, other: int) -> tuple[int, int]:
        return one + 1, other + 1


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
@pytest.mark.parametrize("line", ["r1 = count r1", "r1 = add r1 1", "r1, r2 = count_two r1 r2"])
def test_ctrl_c_never_repeats_or_splits_an_instruction(line):
    vm = VM(Registry([*STOCK, Count(), Add(), CountTwo()]))
    vm.load(parse_program(f"{line}\n" * LENGTH, vm.registry))
    rng, stops = random.Random(0), 0
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # An interrupt would be lost in a finalizer, or in Hypothesis's collector hook.
    try:
        while stops < 200:
            if vm.finished or not stops:
                vm.reset()
                vm.write(1, 0)
                vm.write(2, 0)
            try:
                signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.0001, 0.001))
                vm.run()
                signal.setitimer(signal.ITIMER_REAL, 0)
            except KeyboardInterrupt:
                stops += 1
            assert vm.read(1) == vm.position
            assert vm.read(2) == (vm.position if "r2" in line else 0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
        gc.enable()
