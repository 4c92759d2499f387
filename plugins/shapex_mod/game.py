"""Facts about shapez 1, by the names that the game's own code uses."""

from typing import NamedTuple

BELT_SPEED = 2
"""Items a second, before upgrades."""
STOCK_LEVELS = 26
LAST_TIER = 999
UPGRADES = ("belt", "miner", "processors", "painting")
SIDES = ("top", "right", "bottom", "left")
# The value types that the game has items for, by the layer that carries them.
CARRIED = {"belts": ("shape", "paint"), "wires": ("shape", "paint", "bool")}
# The first level at which a player has each machine on belts, and the first with wires.
UNLOCKED_AT = {
    "cut": 2,
    "rotate": 5,
    "paint": 7,
    "mix": 9,
    "stack": 11,
    "quad_cut": 17,
    "quad_paint": 21,
}
WIRES_LEVEL = 21
MINED_COLORS = "rgb"


class Host(NamedTuple):
    """A building that takes variants, and the first level at which a player has it."""

    layer: str
    level: int


VARIANT_HOSTS = {
    "cutter": Host("belts", 2),
    "trash": Host("belts", 2),
    "balancer": Host("belts", 4),
    "rotater": Host("belts", 5),
    "painter": Host("belts", 7),
    "mixer": Host("belts", 9),
    "stacker": Host("belts", 11),
    "reader": Host("belts", 15),
    "storage": Host("belts", 16),
    "filter": Host("belts", 22),
    "logic_gate": Host("wires", 25),
    "transistor": Host("wires", 25),
    "analyzer": Host("wires", 26),
    "comparator": Host("wires", 26),
    "virtual_processor": Host("wires", 26),
}


class StockBuilding(NamedTuple):
    """One of the game's buildings, as a program of the VM's machines.

    `type` is its processor type on belts, and its gate type on wires. Its inputs are `r1` and up in
    the order of its slots. `outputs` are the registers that go to its outputs, in their order.
    """

    layer: str
    type: str
    machine: str
    program: str
    outputs: tuple[int, ...] = (11,)


_CUT = "r11, r12 = cut r1", (11, 12)
_STACK = "r11 = stack r1 r2"
_PAINT = "r11 = paint r1 r2"
STOCK_BUILDINGS = (
    StockBuilding("belts", "cutter", "cut", *_CUT),
    StockBuilding(
        "belts", "cutterQuad", "quad_cut", "r11, r12, r13, r14 = quad_cut r1", (11, 12, 13, 14)
    ),
    StockBuilding("belts", "rotater", "rotate", "r11 = rotate r1 1"),
    StockBuilding("belts", "rotater180", "rotate", "r11 = rotate r1 2"),
    StockBuilding("belts", "rotaterCCW", "rotate", "r11 = rotate r1 3"),
    StockBuilding("belts", "stacker", "stack", _STACK),
    StockBuilding("belts", "painter", "paint", _PAINT),
    StockBuilding(
        "belts", "painterDouble", "paint", "r11 = paint r1 r3\nr12 = paint r2 r3", (11, 12)
    ),
    StockBuilding("belts", "painterQuad", "quad_paint", "r11 = quad_paint r1 r2 r3 r4 r5"),
    StockBuilding("belts", "mixer", "mix", "r11 = mix r1 r2"),
    StockBuilding("wires", "cutter", "cut", *_CUT),
    StockBuilding("wires", "rotater", "rotate", "r11 = rotate r1 1"),
    StockBuilding("wires", "stacker", "stack", _STACK),
    StockBuilding("wires", "painter", "paint", _PAINT),
    StockBuilding("wires", "unstacker", "unstack", "r11, r12 = unstack r1", (11, 12)),
    StockBuilding("wires", "analyzer", "analyze", "r11, r12 = analyze r1", (11, 12)),
)
