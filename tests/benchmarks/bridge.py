"""The bridge, in process and over the standard streams: python -m tests.benchmarks.bridge"""

import json
import random
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path

from tests.benchmarks.harness import ENVIRONMENT, SHAPEX, print_machine, report
from tests.plugins.solver.cases import PATTERNS, coloured
from tests.support import LOGO

ECHO = """
import json, sys
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(json.dumps(json.loads(line)).encode() + b"\\n")
    sys.stdout.buffer.flush()
"""


def requests(count, rng):
    """The four stock machines in turn, on shapes that hardly ever repeat."""
    for number in range(count):
        shape, other = (coloured(rng.choice(PATTERNS), rng) for _ in range(2))
        machine, *rest = [("cut",), ("rotate", "1"), ("stack", other), ("paint", "r")][number % 4]
        params = {"machine": machine, "operands": [shape, *rest]}
        yield {"jsonrpc": "2.0", "id": number, "method": "apply", "params": params}


def round_trip(process, batch):
    """The mean time from writing a request to having read its answer."""
    lines = [f"{json.dumps(request)}\n".encode() for request in batch]
    answers = []
    start = time.perf_counter()
    for line in lines:
        process.stdin.write(line)
        process.stdin.flush()
        answers.append(process.stdout.readline())
    seconds = time.perf_counter() - start
    if any("error" in json.loads(answer) for answer in answers):
        raise SystemExit("a call failed")
    return seconds / len(lines)


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return float("nan")
    return int(status.read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def start(*command):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT)


def in_process():
    from shapex_bridge import Bridge
    from shapex_core import Registry

    bridge = Bridge(Registry.discover())

    def ratio(one, other):
        def seconds(request):
            message = json.dumps({"jsonrpc": "2.0", "id": 1, **request})
            return timeit.timeit(lambda: bridge.handle(message), number=500)

        return statistics.median(seconds(one) / seconds(other) for _ in range(21))

    def run(program):
        return {"method": "run", "params": {"program": program, "registers": {"r1": LOGO}}}

    program = "r2, r3 = cut r1\nr2 = rotate r2 1\nr3 = paint r3 r\nr100 = stack r2 r3"
    apply = {"method": "apply", "params": {"machine": "stack", "operands": [LOGO, LOGO]}}
    report("run of four instructions / apply", ratio(run(program), apply), at_most=3)
    with_rules, unknown = f"rules shapez1\n{program}", program.replace("stack", "stakc")
    report("run with a rules line / plain run", ratio(run(with_rules), run(program)), at_most=2)
    report("run of an unknown machine / plain run", ratio(run(unknown), run(program)), at_most=2)


def over_the_streams():
    rng = random.Random(0)
    pairs, memory = [], []
    with start(*SHAPEX, "serve") as bridge, start(sys.executable, "-c", ECHO) as echo:
        for _ in range(101):
            batch = list(requests(2000, rng))
            pairs.append((round_trip(bridge, batch), round_trip(echo, batch)))
            memory.append(resident_megabytes(bridge))
    ours, theirs = (1e6 * statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(one / other for one, other in pairs)
    report("round trip / echo", ratio, at_most=3, detail=f"{ours:.0f} us against {theirs:.0f} us")
    report("memory after 2,000 calls, MB", memory[0])
    report("  growth over 200,000 more, MB", memory[-1] - memory[0], at_most=1)


if __name__ == "__main__":
    print_machine()
    in_process()
    over_the_streams()
