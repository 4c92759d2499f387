"""What the mod's JavaScript is told of buildings, kinds and colours. js/data.d.ts has the form."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from shapex_core import Color, InputError, Registry, Rules, ShapexError
from shapex_machines import SHAPEX
from shapex_mod.art import Art
from shapex_mod.budget import OverBudgetError, within_budget
from shapex_mod.building import Building
from shapex_mod.design import Design, Settings, Slot
from shapex_mod.figures import Figures, document, drop, placed
from shapex_mod.npm import Progress
from shapex_mod.picture import picture_url
from shapex_mod.trial import Trial

BELT_SPEED = 2
Json = dict[str, Any]


def check_playable(rules: Rules) -> None:
    """Refuse a rule set that has shapes which the game cannot hold."""
    reasons = {
        "is not derived from shapex or shapez1": not rules.extends(SHAPEX.name),
        "has other than four quadrants": rules.width != SHAPEX.width,
        "has more than four layers": rules.max_layers > SHAPEX.max_layers,
        **{f"has a kind with no colour, {k.name}": not k.colored for k in rules.kinds},
    }
    for reason, applies in reasons.items():
        if applies:
            raise InputError(f"the rule set {rules.name} does not fit shapez 1: it {reason}")


class Manifest:
    """`folders` gives each plugin's folder by its name, and `prefix` starts each building's id."""

    def __init__(
        self, registry: Registry, prefix: str, folders: dict[str, Path], tell: Progress
    ) -> None:
        self._registry = registry
        self._prefix = prefix
        self._folders = folders
        self._tell = tell
        self._figures = Figures(registry.rules)

    def kinds(self) -> list[Json]:
        stock = {kind.letter for kind in SHAPEX.kinds}
        added = [kind for kind in self._registry.rules.kinds if kind.letter not in stock]
        return [{"letter": kind.letter, "outline": self._figures.outline(kind)} for kind in added]

    def colors(self) -> list[Json]:
        return [
            {
                "letter": color.letter,
                "rgb": (rgb := self._figures.rgb(color)),
                "sprite": document(72, 72, placed(drop(rgb), 36, 35, 3.2)),
                "lamp": document(64, 64, f'<rect width="64" height="64" rx="6" fill="{rgb}"/>'),
            }
            for color in self._added_colors()
        ]

    def mixes(self) -> list[list[str]]:
        """What the `mix` machine makes of each pair that has a new colour, unless it refuses."""
        added = {color.letter for color in self._added_colors()}
        letters = [color.letter for color in self._registry.rules.colors]
        mixes = []
        if mixer := self._registry.machines.get("mix"):
            for pair in product(letters, repeat=2):
                if added.intersection(pair):
                    with suppress(ShapexError, OverBudgetError):
                        mixed = within_budget(lambda: mixer.apply(*pair))  # noqa: B023
                        mixes += [[*pair, each] for each in mixed[:1] if each in letters]
        return mixes

    def _added_colors(self) -> list[Color]:
        stock = {color.letter for color in SHAPEX.colors}
        return [color for color in self._registry.rules.colors if color.letter not in stock]

    def building(self, design: Design) -> Json:
        facts = Building.offered(self._registry).get(design.name) or Building(design.name)
        title = facts.title or design.name.replace("_", " ").capitalize()
        picture = self._picture(facts, design)
        variants = design.variants
        trials = [Trial(design, settings, self._registry) for settings in variants]
        if warning := next((trial.warning for trial in trials if trial.warning), None):
            self._tell(f"warning: building {design.name}: {warning}")
        captions = ["" if design.has_dialog else _caption(settings) for settings in variants]
        arts = [
            Art(design, title, caption, trial.example, bool(picture), self._figures)
            for caption, trial in zip(captions, trials, strict=True)
        ]
        return {
            "id": f"{self._prefix}_{design.name}",
            "title": title,
            "description": design.description,
            "program": design.text,
            "isMachine": design.machine is not None,
            "isRepeatable": all(trial.is_repeatable for trial in trials),
            "speed": facts.speed or BELT_SPEED,
            "unlockLevel": facts.unlock_level or 1,
            "inputs": list(map(_port, design.inputs)),
            "outputs": list(map(_port, design.outputs)),
            "settings": [_port(slot) | {"choices": slot.choices} for slot in design.settings],
            "hasDialog": design.has_dialog,
            "picture": picture,
            "icon": arts[0].icon(),
            "variants": [
                {"values": values, "sprite": a.sprite(), "ghost": a.ghost(), "panel": a.panel()}
                for values, a in zip(variants, arts, strict=True)
            ],
        }

    def _picture(self, facts: Building, design: Design) -> str | None:
        if facts.picture is None:
            return None
        beside_program = Path(design.program.source or "").parent
        folder = self._folders.get(design.machine.plugin) if design.machine else beside_program
        path = (folder or Path()) / facts.picture
        try:
            return picture_url(path)
        except InputError as error:
            raise InputError(f"the picture of {design.name} {error}", source=str(path)) from error


def _caption(settings: Settings) -> str:
    """A word speaks for itself; a truth value needs its name."""
    words = {"True": "{}", "False": "no {}", None: "no {}"}
    return ", ".join(
        words[value].format(name) if value in words else str(value)
        for name, value in settings.items()
    )


def _port(slot: Slot) -> Json:
    port = slot.port
    return {
        "name": port.name,
        "register": str(slot.register),
        "type": port.type.name,
        "isOptional": port.optional or not port.required,
        "fallback": port.default,
    }
