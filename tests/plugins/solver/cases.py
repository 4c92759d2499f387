"""The solver's recorded cases, for its tests and its benchmark."""

from collections import Counter

from shapex_core import VM, parse_program
from tests.strategies import PARTS
from tests.support import DATA

_FOLDER = DATA / "solver"
IMPOSSIBLE = {int(line, 16) for line in (_FOLDER / "impossible-patterns.txt").read_text().split()}
SHORTEST = {
    code: int(length)
    for code, length in map(str.split, (_FOLDER / "shortest.tsv").read_text().splitlines()[1:])
}
SHORTEST_SOURCES = ["CuCuCuCu", "RuRuRuRu"]
# The rule set, the code, "makeable" or "impossible", and the class of the case.
DECISIONS = list(map(str.split, (_FOLDER / "shapez2-decisions.tsv").read_text().splitlines()[1:]))
# For shapez 2: the goal, the sources, and the buildings of the cheapest tree.
PATCHES = [
    (code, sources, int(most))
    for code, *sources, most in map(
        str.split, (_FOLDER / "patches.tsv").read_text().splitlines()[1:]
    )
] + [("SrSrSrSr:WuWuWuWu", ["SuSuCuRu", "WuCu--Wu"], 24)]
SHAPEZ2_BUILDINGS = {
    "cut": 4, "half_destroy": 3, "rotate": 2, "stack": 6,
    "swap": 4, "pin_push": 3, "paint": 4, "crystal": 6,
}  # fmt: skip
# Bit 4 * layer + quadrant is a part, and no layer below the top is empty.
PATTERNS = [pattern for pattern in range(1, 1 << 16) if "0" not in f"{pattern:x}"]


def made_by(solution, registry):
    vm = VM(registry)
    vm.load(parse_program(solution.text(), registry))
    vm.run()
    return str(vm.read(100))


def coloured(pattern, rng, parts=PARTS):
    return ":".join(
        "".join(rng.choice(parts) if int(digit, 16) >> at & 1 else "--" for at in range(4))
        for digit in reversed(f"{pattern:x}")
    )


def buildings(program, prices):
    """What a program costs if items are used up. This shares no code with the solver."""
    demand, total = Counter(["r100"]), 0
    for instruction in reversed(program.instructions):
        runs = max(demand.pop(str(output), 0) for output in instruction.outputs)
        total += runs * prices.get(instruction.machine, 0)
        for operand in instruction.operands:
            demand[str(operand)] += runs
    return total


def random_walk(registry, rng, steps):
    """Shapes that the machines of shapez 2 really made, with a leaning to pins and crystals."""
    pool = list(registry.rules.raw_shapes)
    for _ in range(steps):
        one, other = rng.choice(pool[-40:]), rng.choice(pool)
        name, *operands = rng.choice(
            [
                ("cut", one),
                ("rotate", one, rng.randrange(1, one.width)),
                ("rotate", one, 1),
                ("stack", one, other),
                ("swap", one, other),
                ("paint", one, rng.choice("rgb")),
                ("pin_push", one),
                ("crystal", one, rng.choice("rgw")),
            ]
        )
        pool += [made for made in registry.machine(name).call(*operands) if made]
    return list(dict.fromkeys(map(str, pool)))
