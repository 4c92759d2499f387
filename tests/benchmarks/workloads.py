"""Seeded inputs for the three problems: python -m tests.benchmarks.workloads KIND SIZE [SEED].

SIZE counts instructions (judge, uniform_judge, readable), cases of 1,000 turns (cube),
or grids of 2000 x 500 (scan).
"""

import random
import sys

from tests.benchmarks.baselines import plain_judge as plain

DIGIT_BITS = [
    "0001101",
    "0011001",
    "0010011",
    "0111101",
    "0100011",
    "0110001",
    "0101111",
    "0111011",
    "0110111",
    "0001011",
]


def judge(size: int, rng: random.Random) -> str:
    """Read only registers that hold a shape: a uniform choice soon leaves nothing but None."""
    registers: dict[int, plain.Shape | None] = {}
    lines = [f"10 {size}"]
    for number in range(1, 11):
        filled = rng.sample(range(4), rng.randint(1, 4))
        code = "".join(
            rng.choice("CRWS") + rng.choice("rgbypcuw") if q in filled else "--" for q in range(4)
        )
        registers[number] = plain.parse(code)
        lines.append(code)

    def source() -> tuple[int, plain.Shape]:
        while True:
            number = rng.randint(1, 10 if rng.random() < 0.2 else 100)
            if shape := registers.get(number):
                return number, shape

    for left in range(size, 0, -1):
        opcode = rng.choice((1, 2, 3, 3, 4)) if left > 1 else 3
        i, shape = source()
        j, k = rng.sample(range(11, 101), 2)
        if opcode == 1:
            registers[j], registers[k] = plain.cut(shape)
        elif opcode == 2:
            k = rng.randint(1, 3)
            registers[j] = plain.rotate(shape, k)
        elif opcode == 3:
            j, top = source()
            k = k if left > 1 else 100
            registers[k] = plain.stack(shape, top)
        else:
            color = rng.choice("rgbypcw")
            registers[j] = plain.paint(shape, color)
            lines.append(f"4 {i} {j} {color}")
            continue
        lines.append(f"{opcode} {i} {j} {k}")
    return "\n".join(lines)


def uniform_judge(size: int, rng: random.Random) -> str:
    """Choose every register uniformly, so that most instructions see None."""
    lines = [f"10 {size}", *["CuRuSuWu"] * 10]
    for _ in range(size):
        opcode, i, (j, k) = rng.randint(1, 4), rng.randint(1, 100), rng.sample(range(1, 101), 2)
        last = {2: rng.randint(1, 3), 4: rng.choice("rgbypcw")}.get(opcode, k)
        lines.append(f"{opcode} {i} {j} {last}")
    return "\n".join(lines)


def readable(size: int, rng: random.Random) -> str:
    """The same program as `judge` makes, in the readable format."""
    forms = {
        "1": "r{1}, r{2} = cut r{0}",
        "2": "r{1} = rotate r{0} {2}",
        "3": "r{2} = stack r{0} r{1}",
        "4": "r{1} = paint r{0} {2}",
    }
    _, *lines = judge(size, rng).splitlines()
    shapes = [f"r{number} = {code}" for number, code in enumerate(lines[:10], 1)]
    steps = [forms[opcode].format(*words) for opcode, *words in map(str.split, lines[10:])]
    return "\n".join(shapes + steps)


def cube(size: int, rng: random.Random, turns: int = 1000) -> str:
    moves = [face + way for face in "UDFBLR" for way in "+-"]
    cases = (f"{turns}\n{' '.join(rng.choices(moves, k=turns))}" for _ in range(size))
    return "\n".join([str(size), *cases])


def scan(size: int, rng: random.Random, height: int = 2000, width: int = 500) -> str:
    lines = [str(size)]
    for _ in range(size):
        rows, taken = [0] * height, [0] * height
        for _ in range(150):
            unit = rng.randint(1, min(10, (4 * width - 16) // 56))
            tall = rng.randint(5, min(100, height // 3))
            top, shift = (
                rng.randint(1, height - tall - 1),
                rng.randint(8, 4 * width - 56 * unit - 8),
            )
            margin = ((1 << 56 * unit + 16) - 1) << shift - 8
            if any(row & margin for row in taken[top - 1 : top + tall + 1]):
                continue
            digits = rng.choices(range(10), k=8)
            if rng.random() < 0.7:
                digits[7] = -(3 * sum(digits[:7:2]) + sum(digits[1:7:2])) % 10
            bits = int("".join(bit * unit for d in digits for bit in DIGIT_BITS[d]), 2)
            for y in range(top, top + tall):
                rows[y] |= bits << shift
                taken[y] |= margin
        lines += [f"{height} {width}", *(f"{row:0{width}X}" for row in rows)]
    return "\n".join(lines)


if __name__ == "__main__":
    kind, size, *seed = sys.argv[1:]
    make = {each.__name__: each for each in (judge, uniform_judge, readable, cube, scan)}[kind]
    print(make(int(size), random.Random(int(seed[0]) if seed else 0)))
