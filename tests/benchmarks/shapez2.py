"""shapez 2's cut and stack beside PyPI's shapez2: python -m tests.benchmarks.shapez2 GOALS

GOALS has a line `RULES<tab>CODE` for each goal, under a heading. The other package needs Python
3.13; without it only our own rates are shown.
"""

import argparse
import statistics
import time
from functools import cache, partial
from importlib.util import find_spec
from itertools import pairwise

from shapex_core import Registry
from tests.benchmarks.harness import print_machine, read_goals, report

registry = cache(lambda rules: Registry(["shapex_shapez2"], rules))


def our_call(name, rules, codes):
    return partial(registry(rules).machine(name).call, *map(registry(rules).rules.parse, codes))


def their_call(name, rules, codes):
    from shapez2 import gameObjects, ingameData, shapeOperations

    limits = registry(rules).rules
    parts = ingameData.QUAD_SHAPES_CONFIG if limits.width == 4 else ingameData.HEX_SHAPES_CONFIG
    shapes = [gameObjects.Shape.fromShapeCode(code, parts) for code in codes]
    config = shapeOperations.ShapeOperationConfig(limits.max_layers, parts)
    return partial(getattr(shapeOperations, name), *shapes, config=config)


def rate(prepare, name, jobs):
    """Calls a second on fresh shapes, since the other package changes its inputs."""
    calls = [prepare(name, rules, codes) for rules, codes in jobs]
    start = time.perf_counter()
    for call in calls:
        call()
    return len(calls) / (time.perf_counter() - start)


def measure(name, jobs):
    if not find_spec("shapez2"):
        report(
            f"{name}, a second",
            round(statistics.median(rate(our_call, name, jobs) for _ in range(21))),
        )
        return
    pairs = [(rate(our_call, name, jobs), rate(their_call, name, jobs)) for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(one / other for one, other in pairs)
    detail = f"{ours:,.0f} against {theirs:,.0f} a second"
    report(f"{name}, times as fast as PyPI's shapez2", ratio, at_least=3, detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goals")
    goals = sorted(read_goals(parser.parse_args().goals), key=lambda goal: goal[0])
    print_machine()
    measure("cut", [(rules, [code]) for rules, code in goals])
    neighbours = pairwise(goals)
    measure("stack", [(rules, [a, b]) for (rules, a), (other, b) in neighbours if rules == other])
