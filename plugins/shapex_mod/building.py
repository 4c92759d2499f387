"""How a plugin describes the building that its machine becomes."""

from collections.abc import Mapping, Sequence
from math import inf
from os import PathLike
from types import MappingProxyType
from typing import Literal

from shapex_core import Extension
from shapex_mod.fields import Fields, is_whole, is_words
from shapex_mod.game import CARRIED, SIDES, UPGRADES, VARIANT_HOSTS

MOST_TILES = 8
"""Along one side of a building."""
Place = str | tuple[str, int]


class Building(Extension):
    """Facts about the building of the machine called `name`. Offer it in `register_extensions`.

    `picture` is a PNG or SVG file; a relative path starts at the folder of the machine's plugin.
    `speed` is in runs a second before upgrades; a shapez 1 belt carries 2 items a second.
    `upgrade` is the game's upgrade that raises that speed.
    `unlock_level` is the first level at which the player has the building.

    `ports` places belts and `pins` places wires, by the name of an operand or an output. A place is
    a side, or a side and the tile along it, counted from 0 at the left or the top. `size` is the
    width and the depth in tiles. On the layer `"wires"`, every port is a pin.

    With `waits="any"`, each item is a run of its own, and the other belts' operands are None.
    With `spill`, an item whose output is blocked takes any free one.
    `variant_of` names the game's building under which this one is found, such as `"cutter"`.
    """

    __slots__ = ("__dict__", "name", "picture", "speed", "title", "unlock_level")
    # A subclass that was written for release 1.1 may set only those five.
    ports: Mapping[str, tuple[str, int]] = MappingProxyType({})
    pins: Mapping[str, tuple[str, int]] = MappingProxyType({})
    size: tuple[int, int] | None = None
    layers: tuple[str, ...] = ("belts",)
    waits: str = "all"
    spill: bool = False
    upgrade: str = "processors"
    variant_of: str | None = None

    def __init__(
        self,
        name: str,
        *,
        title: str | None = None,
        picture: str | PathLike[str] | None = None,
        speed: float | None = None,
        unlock_level: int | None = None,
        ports: Mapping[str, Place] | None = None,
        pins: Mapping[str, Place] | None = None,
        size: tuple[int, int] | None = None,
        layers: Sequence[Literal["belts", "wires"]] = ("belts",),
        waits: Literal["all", "any"] = "all",
        spill: bool = False,
        upgrade: str = "processors",
        variant_of: str | None = None,
    ) -> None:
        fields = Fields(f"building {name}")
        check = fields.check
        fields.text("title", title)
        check("picture", picture, isinstance(picture, str | PathLike | None), "a file's path")
        check("speed", speed, speed is None or _is_speed(speed), "a number above 0")
        is_level = unlock_level is None or is_whole(unlock_level)
        check("unlock_level", unlock_level, is_level, "a whole number from 1")
        is_size = size is None or (_is_pair(size) and all(is_whole(n, 1, MOST_TILES) for n in size))
        check("size", size, is_size, f"a width and a depth of 1 to {MOST_TILES} tiles")
        are_layers = is_words(layers) and layers and set(layers) <= CARRIED.keys()
        check("layers", layers, are_layers, 'a list of "belts", "wires" or both')
        fields.choice("waits", waits, ("all", "any"))
        check("spill", spill, isinstance(spill, bool), "True or False")
        fields.choice("upgrade", upgrade, UPGRADES)
        if "belts" not in layers:
            for field, value, usual in (
                ("speed", speed, None),
                ("waits", waits, "all"),
                ("spill", spill, False),
            ):
                check(field, value, value == usual, "left out, since a gate runs in each tick")
        variant_of = "rotater" if variant_of == "rotator" else variant_of  # The game's spelling.
        if variant_of is not None:
            fields.choice("variant_of", variant_of, _hosts_on(layers))
        self.name = name
        self.title: str | None = title
        self.picture: str | PathLike[str] | None = picture
        self.speed: float | None = speed
        self.unlock_level: int | None = unlock_level
        self.ports = _places(fields, "ports", ports)
        self.pins = _places(fields, "pins", pins)
        self.size = size
        self.layers = tuple(layer for layer in CARRIED if layer in layers)
        self.waits = waits
        self.spill = spill
        self.upgrade = upgrade
        self.variant_of = variant_of

    def __repr__(self) -> str:
        return f"<Building {self.name}>"


def _is_speed(speed: object) -> bool:
    return isinstance(speed, int | float) and not isinstance(speed, bool) and 0 < speed < inf


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _hosts_on(layers: Sequence[str]) -> list[str]:
    return [name for name, host in VARIANT_HOSTS.items() if host.layer in layers]


def _places(
    fields: Fields, field: str, given: Mapping[str, Place] | None
) -> dict[str, tuple[str, int]]:
    fields.check(field, given, isinstance(given, Mapping | None), 'like {"shape": "left"}')
    places = {}
    for name, place in (given or {}).items():
        pair = (place, 0) if isinstance(place, str) else place
        is_place = _is_pair(pair) and pair[0] in SIDES and is_whole(pair[1], 0, MOST_TILES - 1)
        expected = f"a side ({', '.join(SIDES)}), or a side and a tile from 0 to {MOST_TILES - 1}"
        fields.check(f"place for {name}", place, is_place, expected)
        places[name] = pair[0], pair[1]
    return places
