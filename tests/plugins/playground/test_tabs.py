"""Two tabs do random things. No text that was typed and not deleted may be lost."""

import os
import re
import time
from random import Random

import pytest

from tests.plugins.playground.visitor import link

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SHAPEX_SEED", "0"))
STEPS = 300
VIEWS = {"Factory": "shape", "Program": "program", "Machine": "plugin"}
# While `deaf` is set, a tab hears nothing of the other's saves, like one that is frozen.
DEAFNESS = 'addEventListener("storage", (event) => window.deaf && event.stopImmediatePropagation())'
TYPE_AT = """([field, word, time]) => new Promise((done) => setTimeout(() => {
    const input = document.getElementById("shape-code");
    const end = { row: 1e9, column: 0 };
    if (field !== "shape") ace.edit(`${field}-editor`).session.insert(end, word);
    else input.value += word, input.dispatchEvent(new Event("input"));
    done();
}, time - Date.now()))"""


def words_in(text):
    return set(re.findall(r"w[0-9]+w", text))


class Person:
    """`owed` holds the words that were typed, and that no Undo has taken back."""

    def __init__(self, visitor):
        self.random = Random(SEED)
        self.tabs = [visitor.new_tab(), visitor.new_tab()]
        self.owed = set()
        self.typed_in = {}

    def word(self, tab):
        word = f"w{len(self.typed_in)}w"
        self.typed_in[word] = tab
        self.owed.add(word)
        return f" {word}"

    def field(self, tab):
        return VIEWS[tab.page.text_content("[role=tab][aria-selected=true]")]

    def shown(self, tab, field):
        return tab.page.input_value("#shape-code") if field == "shape" else tab.text_in(field)

    def type(self, tab):
        if (field := self.field(tab)) == "shape":
            tab.page.press("#shape-code", "End")
            tab.page.keyboard.insert_text(self.word(tab))
        else:
            tab.add_to(field, self.word(tab))

    def type_in_both_at_once(self, _):
        moment = 1000 * time.time() + 60
        for tab in self.tabs:
            arguments = [self.field(tab), self.word(tab), moment]
            tab.page.evaluate(
                f"(arguments_) => {{ window.typed = ({TYPE_AT})(arguments_) }}", arguments
            )
        for tab in self.tabs:
            tab.page.evaluate("window.typed")

    def undo(self, tab):
        field = self.field(tab)
        if field != "shape":
            tab.page.evaluate("id => ace.edit(id).focus()", f"{field}-editor")
        tab.page.evaluate("[window.wasDeaf, window.deaf] = [window.deaf, true]")
        before = words_in(self.shown(tab, field))
        tab.page.keyboard.press("ControlOrMeta+z")
        undone = before - words_in(self.shown(tab, field))
        tab.page.evaluate("window.deaf = window.wasDeaf")
        # A factory's steps belong to its document. An editor's belong to its tab.
        self.owed -= {word for word in undone if field == "shape" or self.typed_in[word] is tab}

    def view(self, tab):
        tab.page.dispatch_event(f"#{self.random.choice([*VIEWS]).lower()}-tab", "click")

    def example(self, tab):
        if (field := self.field(tab)) != "shape":
            tab.page.select_option(f"#{field}-examples", index=self.random.randint(1, 3))

    def link(self, tab):
        view = self.random.choice([*VIEWS])
        fields = {VIEWS[view]: f"theirs {self.random.randrange(3)}"}
        python = self.random.choice([{}, {"plugin": "# their Python"}])
        tab.follow(link(view=view.lower(), **python | fields))

    def join_the_other(self, tab):
        other = self.tabs[tab is self.tabs[0]]
        title = other.page.title().rpartition(" \u00b7 ")[0]
        tab.page.evaluate(
            """(title) => {
                document.getElementById("documents").click();
                const all = [...document.querySelectorAll("#documents-list .title")];
                (all.find((each) => each.textContent === title) ?? all[0]).click();
            }""",
            title,
        )

    def freeze_or_thaw(self, tab):
        tab.page.evaluate("window.deaf = !window.deaf")

    def reload(self, tab):
        tab.reload()

    def close(self, tab):
        self.tabs[self.tabs.index(tab)] = tab.new_tab()
        tab.page.close()

    def act(self):
        weights = {
            self.type: 14,
            self.type_in_both_at_once: 3,
            self.undo: 4,
            self.view: 2,
            self.example: 2,
            self.link: 2,
            self.join_the_other: 5,
            self.freeze_or_thaw: 2,
            self.reload: 1,
            self.close: 0.6,
        }
        (action,) = self.random.choices([*weights], [*weights.values()])
        action(self.random.choice(self.tabs))


def test_no_typed_text_is_lost(newcomer):
    newcomer.go_without_python()
    newcomer.context.add_init_script(DEAFNESS)
    person = Person(newcomer)
    for _ in range(STEPS):
        person.act()
    for tab in person.tabs:
        tab.page.close()
    newcomer.open()
    assert len(person.owed) > STEPS / 4
    assert person.owed <= words_in(str(newcomer.documents()))


def test_two_texts_of_one_document_both_survive(newcomer):
    newcomer.go_without_python()
    newcomer.context.add_init_script(DEAFNESS)
    newcomer.open(link(view="program", name="Ours", program="#"))
    other = newcomer.new_tab(link(view="program", name="Ours", program="#"))
    other.page.evaluate("window.deaf = true")
    newcomer.add_to("program", " first")
    other.page.wait_for_function("() => JSON.stringify(localStorage).includes('# first')")
    other.add_to("program", " second")
    other.sees("#toast").to_contain_text("Both are kept")
    assert other.documents() == [("Ours", "# first"), ("Ours (2)", "# second")]
    assert newcomer.text_in("program") == "# first"
