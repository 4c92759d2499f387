"""The letters of shapez 2, and the traits that its machines look for."""

from shapex_core import Color, Kind, Rules, Shape

# An ordinary kind has none of these, so one that a mod adds bonds, takes paint and does not break.
LOOSE = "loose"
FRAGILE = "fragile"
UNPAINTABLE = "unpaintable"

PIN = Kind("P", "pin", colored=False, traits=[LOOSE, UNPAINTABLE])
CRYSTAL = Kind("c", "crystal", traits=[FRAGILE, UNPAINTABLE])

SHAPEZ2 = Rules(
    "shapez2",
    kinds=[
        Kind("C", "circle"),
        Kind("R", "square"),
        Kind("S", "star"),
        Kind("W", "diamond"),
        Kind("X", "kind X", traits=[UNPAINTABLE]),
        Kind("Y", "kind Y", traits=[UNPAINTABLE]),
        PIN,
        CRYSTAL,
    ],
    colors=[
        Color("u", "uncoloured", "#aaaaaa"),
        Color("r", "red", "#f0484f"),
        Color("g", "green", "#4fd35a"),
        Color("b", "blue", "#4b84f0"),
        Color("c", "cyan", "#45dfe6"),
        Color("m", "magenta", "#e556dc"),
        Color("y", "yellow", "#f5e03c"),
        Color("w", "white", "#ffffff"),
        Color("k", "black", "#26282c"),
    ],
    raw_shapes=[Shape.parse(f"{kind}u" * 4) for kind in "CRSW"],
)
SHAPEZ2_INSANE = SHAPEZ2.derive("shapez2-insane", max_layers=5)
SHAPEZ2_HEX = SHAPEZ2.derive(
    "shapez2-hex",
    width=6,
    kinds=[Kind("H", "hexagon"), Kind("G", "gear"), Kind("F", "flower"), PIN, CRYSTAL],
    raw_shapes=[Shape.parse(f"{kind}u" * 6) for kind in "HGF"],
)
