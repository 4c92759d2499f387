"""The planner: python -m tests.benchmarks.plan [FILE] [--rules NAME] [--use MACHINE]...

A goal file has a code on each line, or `RULES<tab>CODE` under a heading. Without one, this plans a
few shapes that have targets of their own, and the recorded goals from mixed patches.
Times are CPU time.
"""

import argparse
import statistics
import time

from shapex_core import Registry
from shapex_plan import plan
from shapex_solver import solve
from tests.benchmarks.harness import print_machine, read_goals, report
from tests.plugins.plan.conveyor import check
from tests.plugins.solver.cases import PATCHES

CHESSBOARD = "CrCwCrCw:CwCrCwCr:CrCwCrCw:CwCrCwCr"
QUADS = ["quad_cut", "quad_paint"]


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def shapes(registry):
    for rules, code, use, most in [
        ("shapez1", CHESSBOARD, [], 75),
        ("shapez1", CHESSBOARD, QUADS, 34),
        ("shapez1", "RrSySrSy:RyCrCwCr:CyCyRyCy", [], 64),
        ("shapez2", "RuCuRuCu", [], 7),
        ("shapez2", "CrCwCrCw:SySySySy", [], 21),
    ]:
        found, seconds = timed(plan, code, registry.with_rules(rules), use=use)
        label = f"{code}{' with quads' if use else ''}"
        report(label, found.total, at_most=most, detail=f"{seconds:.2f} s")
    game, excess, totals = registry.with_rules("shapez2"), [], []
    for code, sources, most in PATCHES:
        found = plan(code, game, sources=sources)
        check(found.as_json(), game, sources=sources)
        totals.append(found.total)
        excess += [code] * (found.total > most)
    report("from mixed patches, in all", sum(totals), at_most=sum(row[2] for row in PATCHES))
    report("  dearer than the cheapest tree", len(excess), at_most=0, detail=" ".join(excess))


def goals(registry, listed, args):
    totals, times, solver_totals, solver_times = [], [], [], []
    for rules, code in listed:
        game = registry.with_rules(rules)
        found, seconds = timed(plan, code, game, use=args.use)
        times.append(seconds)
        if found.program:
            check(found.as_json(), game)
            totals.append(found.total)
        if found.program and args.against_solve:
            solution, seconds = timed(solve, code, game, use=args.use)
            solver_totals.append(plan(solution.program, game).total)
            solver_times.append(seconds)
    report("planned, and checked item by item", len(totals), at_least=len(listed))
    report("buildings in all", sum(totals), at_most=args.at_most)
    report("median, seconds", statistics.median(times))
    report("slowest, seconds", max(times), at_most=2, detail=listed[times.index(max(times))][1])
    report("goals over a second", sum(seconds > 1 for seconds in times))
    if args.against_solve:
        dearer = sum(ours > theirs for ours, theirs in zip(totals, solver_totals, strict=True))
        report("buildings for solve's recipes", sum(solver_totals))
        report("plans dearer than solve's recipe", dearer, at_most=0)
        report("time, as a multiple of solve's", sum(times) / sum(solver_times))
        report("solve's slowest, seconds", max(solver_times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--rules", default="shapez1", help="for a file that names none")
    parser.add_argument("--use", action="append", default=[])
    parser.add_argument("--at-most", type=int, help="the target for the buildings in all")
    parser.add_argument("--against-solve", action="store_true")
    args = parser.parse_args()
    print_machine()
    if args.file:
        goals(Registry.discover(), read_goals(args.file, args.rules), args)
    else:
        shapes(Registry.discover())
