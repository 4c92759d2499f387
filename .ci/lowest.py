"""Print pip's constraints for the lowest versions that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["png"] + extras["websocket"] + extras["test"]:
    if ">=" in requirement:
        print(requirement.replace(">=", "=="))
