// The Machine view. Python runs when the reader says so, and on arrival if it is their own.

import { byId, download, fill, make, note, offer } from "../dom.js";
import { Editor } from "../editor.js";
import { View, printout, ruleSetOptions, ruleSetTitle, sentence, setback } from "../view.js";
import { faultNote, machineCard } from "./card.js";

/** @import { Trial } from "../types.js" */

/** @param {string} warning */
const warningNote = (warning) => note("caution", "Warning", sentence(warning));

export class MachineView extends View {
  /** @type {Editor | undefined} */ #editor;
  /** @type {string | null} The Python that the results are of. */ #tried = null;
  #loads = false;
  #typed = false;
  #seed = 0;
  #goTo = (/** @type {number} */ line) => this.#editor?.goTo(line);

  refresh() {
    const { plugin, pluginRules, modName, modId, installed, foreign } = this.store.work;
    (this.#editor ??= this.#setUp()).show(plugin);
    if (this.changed("owner", foreign, this.store.visiting)) this.#editor.forgetEdits();
    byId("consent").hidden = !foreign;
    byId("mod-name", "input").value = modName;
    byId("mod-id", "input").value = modId;
    byId("mod-download", "button").disabled = foreign;
    // Half-typed Python may loop, so only a text that arrives whole is tried at once.
    if (this.changed("text", plugin, pluginRules, foreign) && !this.#typed) {
      if (foreign) this.#wait();
      else this.#try();
    }
    this.#typed = false;
    const use = byId("plugin-use", "input");
    use.checked = installed !== "";
    use.disabled = !installed && !this.#loads;
    const isEdited = this.#tried !== null && this.#tried !== plugin;
    const isOlder = installed !== "" && installed !== plugin;
    byId("plugin-state").textContent = isEdited
      ? "Edited since the last run"
      : isOlder
        ? "They still use your earlier Python"
        : "";
    byId("plugin-machines").classList.toggle("stale", isEdited);
  }

  #setUp() {
    const examples = byId("plugin-examples", "select");
    examples.append(...this.contents.plugins.map(({ title }) => make("option", {}, title)));
    examples.onchange = () => {
      const { title, text } = this.contents.plugins[examples.selectedIndex - 1];
      examples.selectedIndex = 0;
      this.replace({ plugin: text, foreign: false }, `Opened the example “${title}”.`);
    };
    const rules = byId("plugin-rules", "select");
    offer(rules, ruleSetOptions(this.contents.ruleSets), this.store.work.pluginRules);
    rules.onchange = () => this.store.update({ pluginRules: rules.value });
    const use = byId("plugin-use", "input");
    use.onchange = () => this.store.update({ installed: use.checked ? (this.#tried ?? "") : "" });
    const name = byId("mod-name", "input");
    name.oninput = () => this.store.update({ modName: name.value });
    const id = byId("mod-id", "input");
    id.oninput = () => this.store.update({ modId: id.value });
    byId("plugin-run").onclick = byId("consent-run").onclick = () => this.#run();
    byId("mod-download").onclick = () => this.#downloadMod();
    byId("plugin-download").onclick = () => download("my_machine.py", this.store.work.plugin);
    return new Editor("plugin-editor", {
      language: "python",
      label: "Python",
      text: this.store.work.plugin,
      onedit: (plugin) => this.#updateQuietly({ plugin }),
      onrun: () => this.#run(),
    });
  }

  /** @param {Partial<import("../work.js").Work>} changes */
  #updateQuietly(changes) {
    this.#typed = true;
    this.store.update(changes);
    this.#typed = false;
  }

  #wait() {
    this.python.cancel("trial");
    this.#clear(note("info", "Nothing has run", "Samples and tests will appear here once it has."));
  }

  /** @param {Node} outcome */
  #clear(outcome) {
    this.#tried = null;
    this.#loads = false;
    this.#editor?.mark(null, "error");
    fill(byId("plugin-outcome"), outcome);
    fill(byId("plugin-machines"));
  }

  async #run() {
    this.#updateQuietly({ foreign: false });
    const source = await this.#try();
    if (source === null) return;
    const view = this.store.linkedView;
    this.store.linkedView = undefined;
    this.store.update({ installed: source, ...(view && { view }) });
  }

  /** Gives the Python that was tried, if it loads. */
  async #try() {
    const { plugin: source, pluginRules: under } = this.store.work;
    const options = { topic: "trial", doing: "Testing", long: true };
    const params = { source, under, seed: this.#seed };
    if (!byId("plugin-machines").firstChild) {
      fill(byId("plugin-outcome"), note("busy", "Trying it on sample shapes…"));
    }
    byId("plugin-machines").ariaBusy = "true";
    fill(byId("mod-outcome"));
    try {
      this.#show(await this.python.call("try_plugin", params, options), source, under);
    } catch (error) {
      const shown = setback(error, "The plugin cannot be tried", () => this.#run());
      if (!shown) return null;
      this.#clear(shown);
    }
    byId("plugin-machines").ariaBusy = "false";
    if (this.store.work.view === "machine") this.refresh();
    return this.#loads ? source : null;
  }

  /**
   * @param {Trial} trial
   * @param {string} source
   * @param {string} under
   */
  #show({ rule_sets, error, machines, warnings, printed }, source, under) {
    this.#tried = source;
    this.#loads = !error;
    offer(byId("plugin-rules", "select"), ruleSetOptions(rule_sets), under);
    const faults = machines.flatMap(({ failure, samples }) => {
      return [failure, ...samples.map((row) => (row.refused ? undefined : row.error))];
    });
    this.#editor?.mark([error, ...faults].find((fault) => fault?.line)?.line ?? null, "error");
    const none = `This plugin offers no machine under ${ruleSetTitle(under)}`;
    fill(
      byId("plugin-outcome"),
      error && faultNote("The plugin does not load", error, this.#goTo),
      !error && !machines.length && note("info", none, "Choose other rules, or see an example."),
      ...warnings.map(warningNote),
    );
    const actions = {
      goTo: this.#goTo,
      shuffle: () => (this.#seed++, this.#try()),
      /** @type {import("./card.js").Actions["apply"]} */
      apply: (machine, words) => {
        return this.python.call("try_machine", { source, under, machine, words }, { topic: "own" });
      },
    };
    const cards = machines.map((machine) => machineCard(machine, actions));
    fill(byId("plugin-machines"), ...cards, printed && make("div", "card", printout(printed)));
  }

  async #downloadMod() {
    const { plugin: source, modName: name, modId: id } = this.store.work;
    const options = { topic: "mod", doing: "Building the mod", long: true };
    const outcome = byId("mod-outcome");
    fill(outcome, note("busy", "Building the mod…", "Python goes into it, so this takes a while."));
    try {
      const built = await this.python.call("build_mod", { source, name, id }, options);
      if ("error" in built) {
        return fill(outcome, faultNote("This cannot become a mod", built.error, this.#goTo));
      }
      download(built.file, built.mod);
      const title = `Made ${built.file} (${(built.mod.length / 1e6).toFixed(1)} MB)`;
      const next = "Put it in the game's mods folder, and start the game again.";
      fill(outcome, note("good", title, next), ...built.warnings.map(warningNote));
    } catch (error) {
      const shown = setback(error, "This cannot become a mod", () => this.#downloadMod());
      if (shown) fill(outcome, shown);
    }
  }
}
