"""The cube and the scanner against their baselines: python -m tests.benchmarks.problems"""

from tests.benchmarks.harness import SHAPEX, baseline, compare, print_machine, report, workload


def measure(problem, size, label, target):
    with workload(problem, size) as path:
        result = compare([*SHAPEX, problem], baseline(problem), path, pairs=9)
    report(f"{label} / baseline", result.ratio, at_most=target, detail=result.times)
    return result


if __name__ == "__main__":
    print_machine()
    measure("cube", 1000, "1,000 cubes of 1,000 moves", 0.4)
    scan = measure("scan", 100, "100 grids of 2000 x 500", 0.55)
    report("  peak memory, MB", scan.megabytes, at_most=40)
