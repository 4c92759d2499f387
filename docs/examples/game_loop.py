"""A game of 500 buildings, each a VM, that is saved and loaded in mid-run.

Run it with: python game_loop.py
"""

import json
from pathlib import Path
from typing import Self

from shapex_core import VM, Registry, Shape, parse_program
from shapex_machines.stock import STOCK

# Each building takes an item in r1, and passes on what it leaves in r2.
BLUEPRINTS = "r2 = buffer r1", "r2 = scramble r1", "r2, _ = alternate r1", "r2 = paint r1 g"
BUILDINGS = 500
MINED = [Shape.parse(code) for code in ("CuRu----", "Su------", "WuWuCu--")]


class Game:
    """Lines of four buildings, each from a mine to the hub. An item moves on by one each tick."""

    def __init__(self, buildings: list[VM], ticks: int = 0) -> None:
        self.buildings = buildings
        self.ticks = ticks

    @classmethod
    def new(cls, registry: Registry) -> Self:
        programs = [parse_program(text, registry) for text in BLUEPRINTS]
        buildings = [VM(registry, register_count=2, seed=number) for number in range(BUILDINGS)]
        for number, building in enumerate(buildings):
            building.load(programs[number % len(programs)])
        return cls(buildings)

    def tick(self) -> list[Shape]:
        """Run every building once, and return what reaches the hub."""
        on_belts = [building.read(2) for building in self.buildings]
        for number, building in enumerate(self.buildings):
            is_at_a_mine = number % len(BLUEPRINTS) == 0
            mined = MINED[(number + self.ticks) % len(MINED)]
            building.reset()  # This keeps the building's memory and dice.
            building.write(1, mined if is_at_a_mine else on_belts[number - 1])
            building.run()
        self.ticks += 1
        return [item for item in on_belts[len(BLUEPRINTS) - 1 :: len(BLUEPRINTS)] if item]

    def save(self) -> str:
        snapshots = [building.snapshot() for building in self.buildings]
        return json.dumps({"ticks": self.ticks, "buildings": snapshots})

    @classmethod
    def load(cls, saved: str, registry: Registry) -> Self:
        content = json.loads(saved)
        return cls([VM.restore(each, registry) for each in content["buildings"]], content["ticks"])


if __name__ == "__main__":
    machines = Registry([*STOCK, Path(__file__).with_name("logistics.py")])
    game = Game.new(machines)
    for _ in range(21):
        game.tick()
    loaded = Game.load(game.save(), machines)
    deliveries = [[item for _ in range(20) for item in each.tick()] for each in (game, loaded)]
    verdict = "the same" if deliveries[0] == deliveries[1] else "other"
    print(
        f"The game delivered {len(deliveries[0])} more shapes, and its loaded save {verdict} ones."
    )
