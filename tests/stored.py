"""What users may have pickled.

The files in tests/data/pickles-1.0 stand for what they stored with release 1.0.0: never make them
again. They came from `python stored.py FOLDER`, with that release installed.
"""

import pickle
import sys
from pathlib import Path

from shapex_core import (
    Color,
    InputError,
    Kind,
    PluginError,
    Registry,
    RunError,
    Shape,
    parse_program,
)
from shapex_cube import Cube
from shapex_draw import Picture
from shapex_machines import SHAPEX
from shapex_machines.stacker import Stacker
from shapex_scan import Barcode

PROTOCOLS = 2, 5


def values():
    logo = Shape.parse("RuCw--Cw:----Ru--")
    text = "rules shapex\nr1 = CuCuCuCu\nr2, r3 = cut r1\nr4 = stack r2 None\nr5 = paint r3 g"
    towers = SHAPEX.derive("towers", max_layers=8)
    towers.parse("CuCuCuCu")  # Fills its cache, as use would.
    return {
        "shapes": [logo, Shape.parse("P-cr--HuGgFk")],
        "layer": logo.layers[0],
        "quadrant": logo.layers[0].quadrants[0],
        "kind": Kind("Q", "quartz", colored=False, traits=["fragile"], outline=[(0, 0), (0, 1)]),
        "color": Color("o", "orange", "#ff8800", paint=False),
        "rules": towers,
        "program": parse_program(text, Registry.discover()),
        "errors": [
            InputError("bad", source="a.txt", line=2, column=3),
            RunError("failed", line=4),
            PluginError("broken"),
        ],
        "stacker": Stacker(3),
        "cube": Cube().turn("R U R' U2"),
        "barcode": Barcode("88012346", 1, 2, 3, 6),
        "picture": Picture("<svg/>"),
    }


if __name__ == "__main__":
    for protocol in PROTOCOLS:
        Path(sys.argv[1], f"protocol-{protocol}.pickle").write_bytes(
            pickle.dumps(values(), protocol)
        )
