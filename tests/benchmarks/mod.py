"""A mod's size, start and cache, in a stand-in for the game: python -m tests.benchmarks.mod"""

import os
import tempfile
import time
from pathlib import Path

from shapex_mod import PYODIDE, build_mod
from tests.benchmarks.harness import compare, print_machine, report
from tests.plugins.mod.conftest import DOCUMENTED
from tests.plugins.mod.game import BARE, MAIN, Game

NODE = ["node"]
ITEMS = 10_000


def start(folder, mod):
    for name, content in PYODIDE.fetch().items():
        (folder / name).write_bytes(content)
    bare = [*NODE, BARE, folder, "pass"]
    found = compare([*NODE, MAIN, mod], bare, os.devnull, pairs=9)
    report("start, as a multiple of a bare Pyodide's", found.ratio, at_most=1.5, detail=found.times)


def per_item(game, building):
    """The calls into Python and the microseconds for each item, after the first."""
    game.restart()
    game.make(building, "CrRg----")
    game.progress(1, 60)
    game.feed(0, ["CrRg----"] * ITEMS)
    calls, begun = game.python_calls(), time.perf_counter()
    game.tick(2 * ITEMS)  # After a slow run, a building rests.
    seconds = time.perf_counter() - begun
    assert len(game.delivered(0)[0]) == ITEMS
    return game.python_calls() - calls, 1e6 * seconds / ITEMS


if __name__ == "__main__":
    print_machine()
    with tempfile.TemporaryDirectory() as scratch:
        mod = Path(scratch, "mod.js")
        mod.write_text(build_mod(DOCUMENTED))
        report("the documented examples in one mod, MB", mod.stat().st_size / 1e6, at_most=10)
        start(Path(scratch), mod)
        with Game(NODE, mod) as game:
            calls, cached = per_item(game, "shapex_mirror")
            report(f"calls into Python for {ITEMS:,} cached answers", calls, at_most=0)
            report("a cached answer, microseconds", cached)
            report("an answer from Python, microseconds", per_item(game, "shapex_scramble")[1])
