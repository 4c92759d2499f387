"""The solver: python -m tests.benchmarks.solver patterns | shortest | goals FILE [--sample N]

A goal file has a code on each line, or `RULES<tab>CODE` under a heading.
"""

import argparse
import random
import statistics
import time
from collections import Counter

from shapex_core import VM, Registry
from shapex_solver import solve
from tests.benchmarks.harness import SHAPEX, print_machine, read_goals, report, run
from tests.plugins.solver_cases import IMPOSSIBLE, PATTERNS, SHORTEST, SHORTEST_SOURCES, coloured
from tests.support import LOGO, ROCKET


def replays(solution, registry):
    vm = VM(registry)
    vm.load(solution.program)
    vm.run()
    return vm.read(100) == solution.target


def patterns(registry, args):
    rng = random.Random(0)
    times, solved, impossible = [], 0, set()
    for pattern in PATTERNS:
        code = coloured(pattern, rng)
        start = time.perf_counter()
        solution = solve(code, registry, timeout=0)
        times.append(1000 * (time.perf_counter() - start))
        if solution.status == "impossible":
            impossible.add(pattern)
        else:
            solved += replays(solution, registry)
    report(f"solved and replayed, of {len(PATTERNS):,}", solved, at_least=48_432)
    report("impossible", len(impossible))
    report("  differences from the recorded list", len(impossible ^ IMPOSSIBLE), at_most=0)
    report("median, ms", statistics.median(times), at_most=5)
    report("slowest, ms", max(times), at_most=1000)


def shortest(registry, args):
    solutions = {code: solve(code, registry, sources=SHORTEST_SOURCES) for code in SHORTEST}
    longer = [code for code, solution in solutions.items() if solution.length != SHORTEST[code]]
    report(f"not shortest, of {len(SHORTEST)}", len(longer), at_most=0, detail=" ".join(longer))
    report("proved shortest", sum(solution.shortest for solution in solutions.values()))
    report(
        "the logo, instructions", solve(LOGO, registry, sources=SHORTEST_SOURCES).length, at_most=12
    )
    cold = run([*SHAPEX, "solve", ROCKET])
    report("the rocket, cold, instructions", int(cold.output.split()[3]), at_most=28)
    report("  seconds", cold.seconds, at_most=2)


def goals(registry, args):
    listed = read_goals(args.file, args.rules)
    if args.sample:
        listed = random.Random(0).sample(listed, args.sample)
    statuses, total = Counter(), 0
    for rules, code in listed:
        solution = solve(code, registry.with_rules(rules), timeout=args.timeout)
        statuses[solution.status] += 1
        total += solution.length or 0
    for status, count in statuses.items():
        report(f"{status}, of {len(listed)}", count)
    report("instructions in all", total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks = {function.__name__: function for function in (patterns, shortest, goals)}
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--rules", default="shapex", help="for a file that names none")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--timeout", type=float, default=1)
    args = parser.parse_args()
    if args.benchmark == "goals" and not args.file:
        parser.error("goals needs a FILE")
    print_machine()
    benchmarks[args.benchmark](Registry.discover(), args)
