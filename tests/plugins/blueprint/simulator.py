"""Runs a blueprint's string as shapez 1 would. It shares no code with the plugin.

A full belt moves one item a tick. A *run* is the belts and tunnels from one building to the next.
It holds as many items as take that long to cross it, so a full one has no room for waiting, and
whatever stops at its end soon stops its start.
"""

from base64 import b64decode
from collections import Counter, deque
from functools import cache
from graphlib import TopologicalSorter
from typing import NamedTuple

UP, RIGHT, DOWN, LEFT = range(4)
AHEAD = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}
ITEMS_ON_A_TILE = 1.6
# The game's holds 5,000, which would hide a slow leak for longer than a test runs.
STORAGE_ROOM = 1000
PRIMARIES = {"r": "r", "g": "g", "b": "b", "y": "gr", "p": "br", "c": "bg", "w": "bgr"}


class Model(NamedTuple):
    """A port is (x, y, the way that its items move). `level` is the one that it rewards."""

    job: str
    level: int
    ins: tuple = ((0, 0, UP),)
    outs: tuple = ((0, 0, UP),)
    ticks: int = 1
    settings: tuple = ()


def row(count, y=0):
    return tuple((x, y, UP) for x in range(count))


MODELS = {
    1: Model("belt", 0),
    2: Model("belt", 0, outs=((0, 0, LEFT),)),
    3: Model("belt", 0, outs=((0, 0, RIGHT),)),
    4: Model("junction", 3, row(2), row(2)),
    5: Model("junction", 9, ins=((0, 0, UP), (0, 0, LEFT))),
    6: Model("junction", 9, ins=((0, 0, UP), (0, 0, RIGHT))),
    47: Model("junction", 19, outs=((0, 0, UP), (0, 0, RIGHT))),
    48: Model("junction", 19, outs=((0, 0, UP), (0, 0, LEFT))),
    9: Model("cut", 1, outs=row(2), ticks=4),
    10: Model("quad_cut", 16, outs=row(4), ticks=4),
    11: Model("rotate", 4, settings=("1",)),
    12: Model("rotate", 7, settings=("3",)),
    13: Model("rotate", 18, settings=("2",)),
    14: Model("stack", 10, row(2), ticks=8),
    15: Model("mix", 8, row(2), ticks=5),
    16: Model("paint", 6, ((0, 0, RIGHT), (1, 0, DOWN)), ((1, 0, RIGHT),), ticks=6),
    17: Model("paint", 6, ((0, 0, RIGHT), (1, 0, UP)), ((1, 0, RIGHT),), ticks=6),
    20: Model("trash", 1, tuple((0, 0, way) for way in AHEAD), ()),
    21: Model("storage", 15, row(2, y=1), row(2)),
    22: Model("entry", 5, outs=()),
    23: Model("exit", 5, ins=()),
    24: Model("entry", 13, outs=()),
    25: Model("exit", 13, ins=()),
}
REACH = {22: 5, 24: 9}


class Building(NamedTuple):
    code: int | str
    x: int
    y: int
    turns: int
    turns_as_built: int

    def place(self, port):
        x, y, way = port
        x, y = [(x, y), (-y, x), (-x, -y), (y, -x)][self.turns]
        return self.x + x, self.y + y, (way + self.turns) % 4


def decode(string):
    assert (string[:4], string[-3:]) == (">>>4", "<<<")
    data = deque(b64decode(string[4:-3], validate=True))
    take = data.popleft
    names = bytes(take() for _ in range(take() * 256 + take())).decode().split("\0")
    buildings = []
    while data:
        left, top = take() * 16, take() * 16
        for _ in range(take() + 1):
            (x, y), turns = divmod(take(), 16), divmod(take(), 16)
            buildings.append(Building(take() or names[take()], left + x, top + y, *turns))
    return buildings


def step(x, y, way, tiles=1):
    return x + AHEAD[way][0] * tiles, y + AHEAD[way][1] * tiles, way


class Run(deque):
    """Each item is held with the tick at which it reaches the end."""

    def __init__(self, tiles, spare):
        self.ticks = round(tiles * ITEMS_ON_A_TILE) + 1
        self.room = self.ticks + spare

    def is_ready(self, now):
        return self and self[0][0] <= now

    def put(self, item, now):
        self.append((now + self.ticks, item))


class Node:
    """A building that is no part of a run."""

    def __init__(self, model, apply):
        self.model, self.apply = model, apply
        self.ins, self.outs = [None] * len(model.ins), []
        self.idle_at = 0

    def tick(self, now):
        job = self.model.job
        ready = [run for run in self.ins if run is not None and run.is_ready(now)]
        if not ready:
            return
        free = [run for run in self.outs if len(run) < run.room]
        if job == "trash":
            for run in ready:
                run.popleft()
        elif job in ("junction", "storage"):
            if free:  # Each side takes turns: the one that was served goes to the back.
                free[0].put(ready[0].popleft()[1], now)
                self.ins.sort(key=lambda run: run is ready[0])
                if job == "junction":
                    self.outs.sort(key=lambda run: run is free[0])
        elif now >= self.idle_at and (len(ready), len(free)) == (len(self.ins), len(self.outs)):
            self.idle_at = now + self.model.ticks
            made = self.apply(job, *(run.popleft()[1] for run in ready), *self.model.settings)
            for run, item in zip(self.outs, made, strict=True):
                if item:
                    run.put(item, self.idle_at)


class Factory:
    """`answer` is the blueprint's JSON. `buildings` replace those of its string."""

    def __init__(self, answer, registry, buildings=None, models=MODELS):
        self.buildings = decode(answer["string"]) if buildings is None else buildings
        self.models = {each: models[each.code] for each in self.buildings}
        self.tiles = {}
        for building, model in self.models.items():
            for tile in {building.place(port)[:2] for port in model.ins + model.outs}:
                assert self.tiles.setdefault(tile, building) is building, f"two on {tile}"
        self._takers = {
            building.place(port): (building, at)
            for building, model in self.models.items()
            for at, port in enumerate(model.ins)
        }
        self._registry = registry
        apply = cache(self._apply)
        self._nodes = {
            building: Node(model, apply)
            for building, model in self.models.items()
            if model.job not in ("belt", "entry", "exit")
        }
        self._goal_tiles = [(goal["x"], goal["y"]) for goal in answer["goals"]]
        self._exits, self._now = [], 0
        consumers = {node: [] for node in self._nodes.values()}
        for building, node in self._nodes.items():
            spare = {"junction": 1, "storage": STORAGE_ROOM}.get(node.model.job, 3)
            for port in node.model.outs:
                run, consumer = self._follow(step(*building.place(port)), spare)
                if node.model.job == "storage" and run.ticks == 1 and not consumer:
                    run.room = 1  # What it holds is not stuck at an output that leads nowhere.
                node.outs.append(run)
                consumers[node] += [consumer] if consumer else []
        self._order = list(TopologicalSorter(consumers).static_order())
        self._supplies = []
        for supply in answer["supplies"]:
            belt = self.tiles[supply["x"], supply["y"]]
            self._supplies.append((supply["item"], self._follow(belt.place((0, 0, UP)), 0)[0]))

    @property
    def level(self):
        return max(model.level for model in self.models.values())

    def run(self, ticks):
        """What leaves at the goal's tiles."""
        delivered = Counter()
        for now in range(self._now, self._now + ticks):
            delivered.update(run.popleft()[1] for run in self._exits if run.is_ready(now))
            for node in self._order:
                node.tick(now)
            for item, run in self._supplies:
                if len(run) < run.room:
                    run.put(item, now)
        self._now += ticks
        return delivered

    def bent_belts(self):
        """Those that the game would lay anew when the player builds beside them."""
        fed = {
            step(*building.place(port))
            for building, model in self.models.items()
            for port in model.outs
        }
        for belt in (each for each in self.buildings if each.code in (2, 3)):
            out = belt.place(self.models[belt].outs[0])[2]
            ways_in = [
                way for way in AHEAD if (belt.x, belt.y, way) in fed and way != (out + 2) % 4
            ]
            if belt.turns_as_built != out or ways_in != [belt.turns]:
                yield belt

    def _follow(self, port, spare):
        """The run that starts where items enter at `port`, and the node at its end."""
        tiles, building, at = 0, None, 0
        while port in self._takers and tiles < 10_000:
            building, at = self._takers[port]
            if building in self._nodes:
                self._nodes[building].ins[at] = run = Run(tiles, spare)
                return run, self._nodes[building]
            if building.code in REACH:
                if not (found := self._exit_of(building)):
                    break
                tiles, building = tiles + found[0], found[1]
            port, tiles = step(*building.place(self.models[building].outs[0])), tiles + 1
        run = Run(tiles, spare)
        if building and (building.x, building.y) in self._goal_tiles:
            self._exits.append(run)
        return run, None

    def _exit_of(self, entry):
        for tiles in range(1, REACH[entry.code] + 1):
            other = self.tiles.get(step(entry.x, entry.y, entry.turns, tiles)[:2])
            if other and other.turns == entry.turns and other.code in (entry.code, entry.code + 1):
                return other.code != entry.code and (tiles, other)
        return None

    def _apply(self, job, *operands):
        if job == "mix":
            mixed = "".join(sorted({*PRIMARIES[operands[0]], *PRIMARIES[operands[1]]}))
            return [color for color, primaries in PRIMARIES.items() if primaries == mixed]
        return self._registry.machine(job).apply(*operands)


def rate(factory, goals, belts=1, window=400, windows=12):
    """The part of `belts` that is delivered, once two windows in a row are full, or at last."""
    rates = [0]
    while len(rates) <= windows and min(rates[-2:]) < 0.99:
        delivered = factory.run(round(window / min(belts, 1)))
        assert set(delivered) <= set(goals), f"{delivered} left the factory"
        rates.append(delivered.total() / window / max(belts, 1))
    return min(rates[-2:])


def check(answer, registry, belts=1, level=99, goals=None, models=MODELS, least=0.99):
    """Assert all that a blueprint promises, and return its rate."""
    factory = Factory(answer, registry, models=models)
    xs, ys = zip(*factory.tiles, strict=True)
    assert (min(xs), min(ys), max(xs) + 1, max(ys) + 1) == (0, 0, answer["width"], answer["height"])
    assert len(factory.buildings) == answer["entities"]
    assert factory.level <= level
    assert not list(factory.bent_belts())
    for ends, tiles in (answer["supplies"], -1), (answer["goals"], 1):
        for end in ends:
            belt = factory.tiles[end["x"], end["y"]]
            x, y, _ = step(belt.x, belt.y, belt.turns, tiles)
            assert belt.code == 1
            assert not (0 <= x < answer["width"] and 0 <= y < answer["height"]), "not at the edge"
    reached = rate(factory, goals or [answer["target"]], belts)
    assert reached >= least
    return reached
