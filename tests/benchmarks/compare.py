"""How soon `compare` passes a solution, and finds a bug: python -m tests.benchmarks.compare"""

import statistics
import subprocess
import sys

from shapex_compare.cases import GeneratedCases
from shapex_compare.problems import find_problem
from shapex_core import Registry
from shapex_core.cli import commands
from tests.benchmarks.harness import SHAPEX, baseline, print_machine, report, run
from tests.plugins.compare.bugs import BUGS

SEEDS = 10


def time_baseline(problem, target=None):
    # An editable install triples the time that Python takes to start, and a contestant has none.
    python, script = baseline(problem)
    solution = subprocess.list2cmdline([python, "-S", script])
    command = [*SHAPEX, "compare", problem, "--with", solution]
    seconds = statistics.median(run(command).seconds for _ in range(3))
    report(f"compare {problem} on its baseline, seconds", seconds, at_most=target)


def is_caught(judge, case):
    try:
        return judge(case.content.decode()).strip() != case.answer.strip()
    except (KeyError, ValueError):
        return True


def find_bugs(name):
    problem = find_problem(name, Registry.discover([commands]))
    judges = [bug.solution() for bug in BUGS if bug.problem == name]
    firsts = []
    for seed in range(SEEDS):
        cases = list(GeneratedCases(problem, seed, problem.default_cases))
        for judge in judges:
            caught = (at for at, case in enumerate(cases, 1) if is_caught(judge, case))
            firsts.append(next(caught, sys.maxsize))
    found = 100 * statistics.mean(first <= problem.default_cases for first in firsts)
    detail = f"by case {statistics.median(firsts):g} in the median"
    report(f"  {len(judges)} bugs under {SEEDS} seeds, % found", float(found), detail=detail)


if __name__ == "__main__":
    print_machine()
    for problem, target in ("judge", 5), ("cube", None), ("scan", None):
        time_baseline(problem, target)
        find_bugs(problem)
