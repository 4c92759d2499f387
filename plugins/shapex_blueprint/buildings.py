"""The buildings of shapez 1: their codes, footprints and ports, and how one stands on the map.

Y grows downwards. A *heading* is the way that an item moves, in quarter turns clockwise from north.
A building turns about its tile (0, 0), and most face north before they are turned.
"""

from typing import NamedTuple

NORTH, EAST, SOUTH, WEST = HEADINGS = range(4)
STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)
BLUEPRINTS_LEVEL = 12
Tile = tuple[int, int]


class Port(NamedTuple):
    """The tile that an item enters or leaves, and its heading as it does."""

    x: int
    y: int
    heading: int

    def moved(self, tiles: int) -> "Port":
        dx, dy = STEPS[self.heading]
        return Port(self.x + dx * tiles, self.y + dy * tiles, self.heading)


def along_the_top(count: int) -> tuple[Port, ...]:
    return tuple(Port(x, 0, NORTH) for x in range(count))


class Kind(NamedTuple):
    """`code` is the game's number for it, or a mod's id. It is the reward of `level`."""

    name: str
    code: int | str
    level: int = 0
    inputs: tuple[Port, ...] = along_the_top(1)
    outputs: tuple[Port, ...] = along_the_top(1)
    width: int = 1
    depth: int = 1
    reach: int = 0
    """How many tiles ahead a tunnel's entry finds its exit."""


_ONE, _TWO = along_the_top(1), along_the_top(2)
_UP, _RIGHT, _DOWN, _LEFT = (Port(0, 0, heading) for heading in HEADINGS)

BELT = Kind("belt", 1)
LEFT_CURVE = Kind("belt", 2, outputs=(_LEFT,))
RIGHT_CURVE = Kind("belt", 3, outputs=(_RIGHT,))
BALANCER = Kind("balancer", 4, 3, _ONE, _TWO, width=2)  # Its second input is never used.
MERGER = Kind("merger", 5, 9, (_UP, _LEFT))
MIRRORED_MERGER = Kind("merger", 6, 9, (_UP, _RIGHT))
SPLITTER = Kind("splitter", 47, 19, outputs=(_UP, _RIGHT))
MIRRORED_SPLITTER = Kind("splitter", 48, 19, outputs=(_UP, _LEFT))
TRASH = Kind("trash", 20, 1, outputs=())
STORAGE = Kind("storage", 21, 15, (Port(0, 1, NORTH), Port(1, 1, NORTH)), _TWO, width=2, depth=2)
CUTTER = Kind("cutter", 9, 1, _ONE, _TWO, width=2)
QUAD_CUTTER = Kind("quad cutter", 10, 16, _ONE, along_the_top(4), width=4)
STACKER = Kind("stacker", 14, 10, _TWO, width=2)
MIXER = Kind("mixer", 15, 8, _TWO, width=2)
PAINTER = Kind("painter", 16, 6, (_RIGHT, Port(1, 0, SOUTH)), (Port(1, 0, EAST),), width=2)
MIRRORED_PAINTER = PAINTER._replace(code=17, inputs=(_RIGHT, Port(1, 0, NORTH)))
# By their quarter turns.
ROTATORS = {1: Kind("rotator", 11, 4), 2: Kind("rotator", 13, 18), 3: Kind("rotator", 12, 7)}
MIRRORED = {MERGER: MIRRORED_MERGER, SPLITTER: MIRRORED_SPLITTER, PAINTER: MIRRORED_PAINTER}


class Tunnel(NamedTuple):
    entry: Kind
    exit: Kind


TUNNELS = (
    Tunnel(Kind("tunnel", 22, 5, outputs=(), reach=5), Kind("tunnel", 23, 5, inputs=())),
    Tunnel(Kind("tunnel", 24, 13, outputs=(), reach=9), Kind("tunnel", 25, 13, inputs=())),
)


class Entity(NamedTuple):
    """A building on the map."""

    kind: Kind
    x: int
    y: int
    rotation: int

    @property
    def tiles(self) -> list[Tile]:
        kind = self.kind
        return [self._on_map(x, y) for x in range(kind.width) for y in range(kind.depth)]

    @property
    def inputs(self) -> list[Port]:
        return [self._port_on_map(port) for port in self.kind.inputs]

    @property
    def outputs(self) -> list[Port]:
        return [self._port_on_map(port) for port in self.kind.outputs]

    def shifted(self, dx: int, dy: int) -> "Entity":
        return Entity(self.kind, self.x + dx, self.y + dy, self.rotation)

    def _on_map(self, x: int, y: int) -> Tile:
        for _ in range(self.rotation):
            x, y = -y, x
        return self.x + x, self.y + y

    def _port_on_map(self, port: Port) -> Port:
        return Port(*self._on_map(port.x, port.y), (port.heading + self.rotation) % 4)


def belt(tile: Tile, heading_in: int, heading_out: int) -> Entity:
    kind = {0: BELT, 1: RIGHT_CURVE, 3: LEFT_CURVE}[(heading_out - heading_in) % 4]
    return Entity(kind, *tile, heading_in)


def covering(kind: Kind, tiles: list[Tile], rotation: int) -> Entity:
    """The building that stands on these tiles, whichever of them is its (0, 0)."""
    candidates = (Entity(kind, *tile, rotation) for tile in tiles)
    return next(each for each in candidates if {*each.tiles} == {*tiles})
