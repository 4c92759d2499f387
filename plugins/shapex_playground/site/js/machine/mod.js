// The Machine view's last card: from Python that has run to a mod for the game.

import { button, byId, download, fill, note } from "../dom.js";
import { View, setback } from "../view.js";
import { faultNote, warningNote } from "./card.js";

/** @import { Trial } from "../types.js" */

export class ModPanel extends View {
  /** @type {Trial | null} */ #trial = null;
  /** @type {(line: number) => void} */ #goTo = () => {};

  /** @param {(line: number) => void} goTo */
  setUp(goTo) {
    this.#goTo = goTo;
    const [name, id] = [byId("mod-name", "input"), byId("mod-id", "input")];
    name.oninput = () => this.store.update({ modName: name.value });
    id.oninput = () => this.store.update({ modId: id.value });
    byId("mod-download").onclick = () => this.#check();
  }

  /** @param {Trial | null} trial Of the Python in the editor, if that has run and loads. */
  show(trial) {
    const { modName, modId } = this.store.work;
    byId("mod-name", "input").value = modName;
    byId("mod-id", "input").value = modId;
    byId("mod-download", "button").disabled = !trial;
    byId("mod-waits").hidden = Boolean(trial);
    if (trial !== this.#trial) {
      this.python.cancel("mod");
      fill(byId("mod-outcome"));
    }
    this.#trial = trial;
  }

  #check() {
    const problems = (this.#trial?.machines ?? []).flatMap(({ name, failure, doubt, samples }) => {
      const crash = failure ?? samples.find((row) => row.error && !row.refused)?.error;
      return crash ? `${name} has a fault: ${crash.message}.` : doubt ? `${name}: ${doubt}.` : [];
    });
    if (!problems.length) return this.#download();
    const anyway = button("Download anyway", () => this.#download());
    fill(byId("mod-outcome"), note("caution", "This may not work in the game", problems.join(" "), anyway));
  }

  async #download() {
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
      const shown = setback(error, "This cannot become a mod", () => this.#download());
      if (shown) fill(outcome, shown);
    }
  }
}
