"""A loose plugin imports the files beside it, and reads them again when it is reloaded."""

import pickle
import sys
from functools import cache
from importlib import metadata

import pytest

from shapex_core import PluginError, Registry
from shapex_machines.stock import STOCK

PLUGIN = """
from shapex_core import Machine, hookimpl
{top}

class Say(Machine):
    name = "{name}"

    def run(self) -> str:
        {inside}
        return {answer}

register_machines = hookimpl(lambda: [Say()])
"""
INSTALLED = cache(metadata.packages_distributions)  # It reads every package's list of files.
READS_DATA = "from pathlib import Path; WORD = Path(__file__).with_name('data').read_text()"


@pytest.fixture
def save(tmp_path):
    """Save a plugin, and other files beside it."""

    def save(path, top="import helper", answer="helper.WORD", inside="", **others):
        file = tmp_path / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(PLUGIN.format(name=file.stem, top=top, answer=answer, inside=inside))
        for name, text in others.items():
            file.with_name(name if name == "data" else f"{name}.py").write_text(text)
        return file

    yield save
    for name in "helper", "one", "two":
        sys.modules.pop(name, None)


def words(registry):
    return [
        registry.machines[name].apply()[0] for name in ("one", "two") if name in registry.machines
    ]


def load(*plugins):
    return Registry([*STOCK, *plugins])


@pytest.mark.parametrize("on_path", ["", "a", "b", "ab"])
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"top": "from helper import *", "answer": "WORD"},
        {"top": "", "inside": "import os, helper"},
        {"top": "import os, sys; sys.path.insert(0, os.path.dirname(__file__)); import helper"},
    ],
    ids=["plain", "from", "in run", "own path"],
)
def test_each_plugin_gets_its_own_helper(save, tmp_path, monkeypatch, on_path, style):
    monkeypatch.setattr(metadata, "packages_distributions", INSTALLED)
    monkeypatch.setattr(sys, "path", [*(str(tmp_path / each) for each in on_path), *sys.path])
    one = save("a/one.py", **style, helper="from deeper import WORD", deeper="WORD = 'a'")
    two = save("b/two.py", **style, helper="from deeper import WORD", deeper="WORD = 'b'")
    try:
        assert words(load(one, two)) == ["a", "b"]
    finally:
        sys.modules.pop("deeper", None)


def test_the_host_sees_no_helper_and_its_classes_pickle(save):
    helper = "import one\nclass Word(str): pass\nWORD = Word('a')"
    registry = load(save("one.py", helper=helper))
    (word,) = registry.machine("one").call()
    assert type(pickle.loads(pickle.dumps(word))) is type(word)
    assert not {"helper", "one"} & sys.modules.keys()


def test_a_stray_file_hides_no_library(save):
    top = "import json, attrs, one"
    file = save("one.py", top, "json.dumps(attrs.has(int))", json="1 / 0", attrs="1 / 0")
    with pytest.raises(PluginError, match="No module named 'one'"):
        load(file)
    assert words(load(save("one.py", top[:-5], "json.dumps(attrs.has(int))"))) == ["false"]


@pytest.mark.parametrize(
    "top", ["import lib.tools", "from . import helper", "__import__('helper')"]
)
@pytest.mark.filterwarnings("ignore::ImportWarning")
def test_what_needs_a_package_says_so(save, tmp_path, top):
    (tmp_path / "lib").mkdir()
    with pytest.raises(PluginError, match="make a package with 'shapex new-plugin'"):
        load(save("one.py", top, helper=""))


def test_a_broken_helper_is_named_only_if_it_is_imported(save):
    assert words(load(save("one.py", "if False: import helper", "'a'", helper="def"))) == ["a"]
    with pytest.raises(PluginError, match=r"plugin one: SyntaxError.*helper\.py, line 1"):
        load(save("one.py"))


def test_a_new_registry_sees_an_edited_helper(save):
    assert words(load(save("one.py", helper="WORD = 'a'"))) == ["a"]
    assert words(load(save("one.py", helper="WORD = 'b'"))) == ["b"]


@pytest.mark.parametrize("importable", [False, True])
@pytest.mark.parametrize(
    "style",
    [{"top": READS_DATA, "answer": "WORD"}, {}, {"top": "", "inside": "import helper"}],
    ids=["itself", "helper", "helper in run"],
)
def test_reloading_reads_a_data_file_again(save, tmp_path, monkeypatch, importable, style):
    if importable:
        monkeypatch.syspath_prepend(tmp_path)
    first = load(save("one.py", **style, helper=READS_DATA, data="a"))
    assert words(first) == ["a"]
    (tmp_path / "data").write_text("b")
    assert (words(first.reload("one")), words(first)) == (["b"], ["a"])


def test_a_failed_reload_leaves_the_module_that_ran(save, tmp_path):
    file = save("one.py", READS_DATA, "WORD", data="a")
    registry = load(file)
    (tmp_path / "data").unlink()
    with pytest.raises(PluginError, match="FileNotFoundError"):
        registry.reload("one")
    assert words(load(file)) == ["a"]


def test_plugins_go_on_sharing_a_helper(save):
    one, two = (
        save(name, helper="import os; WORD = os.urandom(8).hex()") for name in ("one.py", "two.py")
    )
    registry = load(one, two)
    word, same = words(registry)
    assert words(registry.reload("one")) == [word, same] == [same, word]
    new, same = words(registry.reload("one", "two"))
    assert new == same != word
