"""Write the one file that shapez 1 loads: the client, then mod.js with the server's address."""

import argparse
import json
import re
from importlib import resources
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("address", help="what 'shapex serve --websocket' prints")
parser.add_argument("output", type=Path, help="a .js file in the game's mods folder")
args = parser.parse_args()

client = resources.files("shapex_bridge").joinpath("client.js").read_text(encoding="utf-8")
mod = Path(__file__).with_name("mod.js").read_text(encoding="utf-8")
mod = re.sub('"ws://.*"', lambda _: json.dumps(args.address), mod, count=1)
args.output.write_text(f"{client}\n{mod}", encoding="utf-8")
