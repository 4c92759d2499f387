"""The solver: python -m tests.benchmarks.solver BENCHMARK [FILE] [--sample N]

`patterns`, `shortest` and `decisions` use the recorded cases, and `hex` and `laser` random ones.
`goals` takes a FILE, with a code on each line or `RULES<tab>CODE` under a heading. So do `shapez2`
and `buildings`, whose targets are for the 834 goals of shapez 2.

Times are the processor's, so a busy computer changes them little.
"""

import argparse
import random
import statistics
import time
from collections import Counter

import attrs

from shapex_core import VM, Registry, Shape
from shapex_solver import Cost, solve
from shapex_solver.games.shapez2.pattern_physics import PatternPhysics
from shapex_solver.games.shapez2.subgoals import pattern_of, subgoal_of
from tests.benchmarks.harness import SHAPEX, print_machine, read_goals, report, run
from tests.plugins.solver.cases import (
    DECISIONS,
    IMPOSSIBLE,
    PATTERNS,
    SHAPEZ2_BUILDINGS,
    SHORTEST,
    SHORTEST_SOURCES,
    buildings,
    coloured,
)
from tests.support import EXAMPLES, LOGO, ROCKET


def replays(solution, registry):
    vm = VM(registry)
    vm.load(solution.program)
    vm.run()
    return vm.read(100) == solution.target


def timed(goals, registry, **options):
    """The solutions of `(rules, code)` pairs, and the milliseconds that each took."""
    solutions, times = [], []
    for rules, code in goals:
        chosen = registry.with_rules(rules)
        start = time.process_time()
        solutions.append(solve(code, chosen, **options))
        times.append(1000 * (time.process_time() - start))
        assert not solutions[-1].program or replays(solutions[-1], chosen)
    return solutions, times


def sampled(items, args):
    return random.Random(0).sample(items, args.sample) if args.sample else items


def patterns(registry, args):
    rng, chosen = random.Random(0), sampled(PATTERNS, args)
    solutions, times = [], []
    for pattern in chosen:
        (solution,), took = timed([("shapex", coloured(pattern, rng))], registry, timeout=0)
        # With all the programs kept, a garbage collection would take seconds.
        solutions.append(attrs.evolve(solution, program=None))
        times += took
    expected = ["impossible" if pattern in IMPOSSIBLE else "solved" for pattern in chosen]
    report_statuses(solutions)
    report_differences(solutions, expected)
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


def decisions(registry, args):
    rows = sampled(DECISIONS, args)
    solutions, times = timed([row[:2] for row in rows], registry, timeout=0)
    report_statuses(solutions)
    report_differences(solutions, [row[2].replace("makeable", "solved") for row in rows])
    report("slowest, ms", max(times), at_most=1000)


def goals(registry, args):
    listed = sampled(read_goals(args.file, args.rules), args)
    solutions, times = timed(listed, registry, effort=args.effort, use=args.use)
    report_statuses(solutions)
    report("instructions in all", sum(solution.length or 0 for solution in solutions))
    report("median, ms", statistics.median(times))
    report("slowest, ms", max(times))


def shapez2(registry, args):
    solutions, times = timed(sampled(read_goals(args.file), args), registry, timeout=0)
    report_differences(solutions, ["solved"] * len(solutions))
    lengths = [solution.length or 0 for solution in solutions]
    report("instructions in all", sum(lengths), at_most=9000)
    report("the longest", max(lengths), at_most=60)
    report("median, ms", statistics.median(times), at_most=50)
    report("slowest, ms", max(times), at_most=1000)


def fewest_buildings(registry, args):
    listed, cost = sampled(read_goals(args.file), args), Cost(SHAPEZ2_BUILDINGS, uses_up=True)
    solutions, times = timed(listed, registry, cost=cost, effort=args.effort)
    report_differences(solutions, ["solved"] * len(solutions))
    total = sum(buildings(each.program, SHAPEZ2_BUILDINGS) for each in solutions if each.program)
    report("buildings in all", total, at_most=37_500)
    report("slowest, ms", max(times), at_most=1000)


def hexagons(registry, args):
    """Random stable shapes, with as many gaps, pins and crystals as parts."""
    rng, physics, listed = random.Random(0), PatternPhysics(6, 4), []
    while len(listed) < (args.sample or 200):
        cells = ["Hu", "Hu", "Gr", "--", "P-", "cr"]
        layers = ["".join(rng.choices(cells, k=6)) for _ in range(rng.randint(1, 4))]
        code = ":".join(layer for layer in layers if layer.strip("-"))
        if code and physics.is_stable(pattern_of(subgoal_of(Shape.parse(code)))):
            listed.append(("shapez2-hex", code))
    report_giving_up(timed(listed, registry, effort=0)[0], at_most=0.1)


def laser(registry, args):
    """Shapes that the stock machines cannot make. Even with the laser cutter, not all can be."""
    rng, registry = random.Random(0), Registry.discover([EXAMPLES / "laser_cutter.py"])
    chosen = rng.sample(sorted(IMPOSSIBLE), args.sample or 60)
    listed = [("shapex", coloured(pattern, rng)) for pattern in chosen]
    report_giving_up(timed(listed, registry, effort=0)[0], at_most=None)


def report_giving_up(solutions, at_most):
    report_statuses(solutions)
    share = sum(solution.status == "gave_up" for solution in solutions) / len(solutions)
    report("the share that gave up", share, at_most=at_most)


def report_statuses(solutions):
    for status, count in Counter(solution.status for solution in solutions).items():
        report(f"{status}, of {len(solutions):,}", count)


def report_differences(solutions, expected):
    pairs = zip(solutions, expected, strict=True)
    wrong = [str(solution.target) for solution, status in pairs if solution.status != status]
    label = f"other answers than expected, of {len(solutions):,}"
    report(label, len(wrong), at_most=0, detail=" ".join(wrong[:3]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks = {each.__name__: each for each in (patterns, shortest, decisions, goals, shapez2)}
    benchmarks |= {"buildings": fewest_buildings, "hex": hexagons, "laser": laser}
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--rules", default="shapex", help="for a file that names none")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--use", action="append", default=[])
    args = parser.parse_args()
    if args.benchmark in ("goals", "shapez2", "buildings") and not args.file:
        parser.error(f"{args.benchmark} needs a FILE")
    print_machine()
    benchmarks[args.benchmark](Registry.discover(), args)
