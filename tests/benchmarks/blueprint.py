"""Blueprints: python -m tests.benchmarks.blueprint [FILE] [--level N] [--belts N]

A goal file has a code on each line. Without one, this places 40 seeded random shapes. Each layout
is run in the tests' simulator. Times are CPU time, and include the plan's.
"""

import argparse
import statistics
import time
from random import Random

from shapex_blueprint import blueprint
from shapex_core import Registry
from shapex_plan import plan
from tests.benchmarks.harness import print_machine, read_goals, report
from tests.plugins.blueprint.simulator import check

# The tiles that a machine may take, by level.
TARGETS = {None: 18, 15: 24}


def random_shape(random, layers):
    """Its layers have a part each in the north-east, so that they can be stacked."""
    parts = [random.choice("CRSW") + random.choice("rgbypcwu") for _ in range(3)]
    return ":".join(
        "".join([random.choice(parts), *random.choices([*parts, "--"], k=3)]) for _ in range(layers)
    )


def random_shapes():
    return [random_shape(Random(seed), layers=1 + seed % 4) for seed in range(40)]


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def measure(codes, level, belts, most_tiles):
    game = Registry.discover().with_rules("shapez1")
    answers, rates, times, plan_times = [], [], [], []
    for code in codes:
        plan_times.append(timed(plan, code, game, belts=belts)[1])
        found, seconds = timed(blueprint, code, game, belts=belts, level=level)
        times.append(seconds)
        answers.append(found.as_json())
        may_lag = any("under its rate" in note for note in found.notes)
        rates.append(check(answers[-1], game, belts, level or 99, least=0.01 if may_lag else 0.99))
    machines = sum(each["machines"] for each in answers)
    area = sum(each["width"] * each["height"] for each in answers)
    report("placed", len(answers))
    report("simulated at under 99% of the rate", sum(rate < 0.99 for rate in rates))
    report("the lowest rate", min(rates))
    report("with a note", sum(bool(each["notes"]) for each in answers))
    report("machines in all", machines)
    report("tiles for each machine", area / machines, at_most=most_tiles)
    report("median, seconds", statistics.median(times))
    report("slowest, seconds", max(times), detail=codes[times.index(max(times))])
    report("time, as a multiple of the plan's", sum(times) / sum(plan_times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--level", type=int)
    parser.add_argument("--belts", type=float, default=1)
    args = parser.parse_args()
    print_machine()
    codes = [code for _, code in read_goals(args.file)] if args.file else random_shapes()
    target = TARGETS.get(args.level) if args.file and args.belts == 1 else None
    measure(codes, args.level, args.belts, target)
