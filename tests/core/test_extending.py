"""One plugin builds on another: extension points, and replacements that call what they replace."""

from itertools import permutations

import attrs
import pytest

from shapex_core import (
    Color,
    Command,
    Extension,
    Machine,
    Paint,
    PluginError,
    Registry,
    RunError,
)
from shapex_machines.stock import STOCK
from tests.support import plugin


@attrs.frozen
class SoundEffect(Extension):
    name: str
    volume: int = 1


class Echo(SoundEffect):
    pass


class Hybrid(SoundEffect, Command):
    def run(self, args, context):
        pass


def test_each_point_has_names_of_its_own():
    sounds = plugin(extensions=[SoundEffect("draw"), Echo("cut"), SoundEffect("draw")])
    registry = Registry.discover([sounds])
    assert SoundEffect.offered(registry) == {"cut": Echo("cut"), "draw": SoundEffect("draw")}
    assert list(Echo.offered(registry)) == ["cut"]
    assert isinstance(Command.offered(registry)["draw"], Command)
    assert not any(each.warnings for each in registry.plugins)


@pytest.mark.parametrize(
    ("offers", "message"),
    [
        ([SoundEffect("hum"), SoundEffect("hum", 2)], "sound effect name 'hum' is claimed by"),
        ([SoundEffect("Hum")], "must be a lower-case word"),
        ([Hybrid("hum")], "must derive from one extension point"),
        ([Extension()], "must derive from one extension point"),
        (["hum"], "which is no Extension"),
    ],
)
def test_extensions_get_the_usual_checks(offers, message):
    with pytest.raises(PluginError, match=message):
        Registry([*STOCK, plugin(extensions=offers)])


def dye(letter, *ingredients):
    class Mixer(Machine):
        name = "mix"
        replaces = True

        def run(self, first: Paint, second: Paint, *, replaced: Machine) -> Paint:
            return letter if {first, second} == set(ingredients) else replaced.run(first, second)

    return plugin(colors=[Color(letter, "dye")], machines=[Mixer()])


def test_new_colours_join_mix_without_rewriting_it():
    for dyes in permutations([dye("o", "r", "y"), dye("t", "g", "c")]):
        mix = Registry.discover(dyes, rules="shapez1").machine("mix")
        assert [mix.apply(*pair) for pair in ("ry", "cg", "rb")] == [("o",), ("t",), ("p",)]
        with pytest.raises(RunError, match="'o' does not mix") as error:
            mix.apply("o", "r")
        assert error.value.refused


def test_where_there_is_nothing_to_call_it_is_not_offered():
    registry = Registry.discover([dye("o", "r", "y")])
    assert "mix" not in registry.machines
    assert not any(each.warnings for each in registry.plugins)
