"""A mod that was built in the page meets the tests of one from the command line."""

import pytest

from tests.plugins.mod import test_buildings, test_file, test_saves
from tests.plugins.mod.conftest import DOCUMENTED
from tests.plugins.mod.game import Game

# The page edits one file, so this one offers all that the documented examples do.
ALL_IN_ONE = f"""
from shapex_core import hookimpl

examples = [{{}} for _ in range({len(DOCUMENTED)})]
for example, source in zip(examples, {[path.read_text() for path in DOCUMENTED]!r}):
    exec(source, example)

def gathering(hook):
    def gather(rules):
        offers = [example[hook] for example in examples if hook in example]
        return [each for f in offers for each in f(*[rules][: f.__code__.co_argcount])]
    return hookimpl(gather)

register_machines = gathering("register_machines")
register_kinds = gathering("register_kinds")
register_colors = gathering("register_colors")
register_value_types = gathering("register_value_types")
"""


def test_an_id_names_the_file_and_the_buildings(visitor, tmp_path):
    visitor.view("Machine")
    visitor.page.fill("#mod-name", "\u93e1")
    visitor.page.fill("#mod-id", "fun-mirrors")
    path = visitor.download("Download mod", tmp_path)
    assert path.name == "fun_mirrors.js"
    assert '"shapex_fun_mirrors_mirror"' in path.read_text()


@pytest.fixture(scope="module")
def downloaded(regular, tmp_path_factory):
    visitor = regular
    visitor.start_afresh()
    visitor.view("Machine")
    visitor.run(ALL_IN_ONE)
    path = visitor.download("Download mod", tmp_path_factory.mktemp("downloads"))
    visitor.sees("#mod-outcome").to_contain_text("Made my_machines.js")
    assert visitor.complaints == []
    return path


@pytest.mark.parametrize(
    "check",
    [
        test_file.test_it_is_at_most_ten_megabytes,
        test_file.test_it_starts_with_the_notices_of_all_that_it_holds,
    ],
)
def test_the_file(downloaded, check):
    check(downloaded)


@pytest.mark.parametrize(
    "check",
    [
        test_buildings.test_the_answers_equal_cpythons_on_a_thousand_inputs,
        test_buildings.test_a_setting_is_checked_and_a_copy_keeps_it,
        test_buildings.test_memory_and_dice_are_each_buildings_own,
        test_buildings.test_a_cached_answer_costs_no_python_call,
        test_saves.test_saving_again_loses_nothing,
    ],
)
def test_the_buildings(node, downloaded, check):
    with Game(node, downloaded) as game:
        check(game)
