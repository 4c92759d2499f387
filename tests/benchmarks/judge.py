"""The judge and the embedded VM against the plain baseline: python -m tests.benchmarks.judge"""

import statistics
import sys
import timeit

from tests.benchmarks.harness import (
    ROOT,
    SHAPEX,
    baseline,
    compare,
    print_machine,
    report,
    workload,
)

JUDGE = [*SHAPEX, "judge"]


def whole_processes():
    with workload("judge", 1_000_000) as path:
        large = compare(JUDGE, baseline("judge"), path, pairs=11)
    report("1,000,000 instructions / baseline", large.ratio, at_most=0.85, detail=large.times)
    report("  peak memory, MB", large.megabytes, at_most=40)
    with workload("judge", 4_000_000) as path:
        larger = compare(JUDGE, baseline("judge"), path, pairs=3)
    report("4,000,000 instructions / baseline", larger.ratio, detail=larger.times)
    report("  time / time for 1,000,000 (4 is linear)", larger.seconds / large.seconds)
    report("  peak memory, MB", larger.megabytes, at_most=40)

    imports = [sys.executable, "-c", "import argparse, attrs, pluggy"]
    largest = ROOT / "tests" / "data" / "judge" / "largest.in"
    start = compare(JUDGE, imports, largest, pairs=31, same_output=False)
    report("10,000 instructions / bare imports", start.ratio, at_most=2, detail=start.times)


def running_again(size=100_000):
    # Imported only now, to keep this process smaller than the ones that it measures.
    from shapex_core import VM, Registry, parse_program
    from shapex_machines.stock import STOCK
    from tests.benchmarks.baselines import plain_judge

    with workload("judge", size) as path:
        text = path.read_text()
    vm = VM(Registry(STOCK))
    vm.load(parse_program(text, vm.registry))

    def again():
        vm.reset()
        vm.run()

    def seconds(function):
        return timeit.timeit(function, setup="gc.enable()", number=1)

    pairs = [(seconds(again), seconds(lambda: plain_judge.judge(text))) for _ in range(15)]
    if str(vm.read(100)) != plain_judge.judge(text):
        raise SystemExit("the VM and the baseline give different answers")
    ratio = statistics.median(ours / theirs for ours, theirs in pairs)
    each = statistics.median(ours for ours, _ in pairs) / size * 1e9
    report("a loaded program again / baseline", ratio, at_most=0.55, detail=f"{each:.0f} ns each")


if __name__ == "__main__":
    print_machine()
    whole_processes()
    running_again()
