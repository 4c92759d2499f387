// The plan as a blueprint for shapez 1. Placing it takes seconds, so it waits for a click.

import { byId, copy, counted, download, fill, messageOf, note } from "../dom.js";
import { toast, warn } from "../status.js";
import { View, sentence, setback } from "../view.js";
import { NumberField } from "./fields.js";
import { Frame } from "./frame.js";

/** @import { Blueprint } from "../types.js" */

const NO_BLUEPRINT = "There is no blueprint";

export class BlueprintPanel extends View {
  /** @type {{ params: object, leftOut: string[] } | null} */ #request = null;
  #level = new NumberField(byId("level", "input"), (level) => this.store.update({ level }));
  #layout = new Frame("layout");

  /** @param {(action: () => void) => void} whenPlanned */
  setUp(whenPlanned) {
    byId("blueprint-game").onclick = () => this.store.update({ shapeRules: "shapez1" });
    byId("blueprint-make").onclick = () => whenPlanned(() => this.#make());
    byId("layout-svg").onclick = () => this.#layout.save();
    byId("blueprint-copy").onclick = async () => {
      const isCopied = await copy(byId("blueprint-string", "input"));
      toast(isCopied ? "The blueprint is copied." : "This browser lets only you copy. It is selected.");
    };
    byId("blueprint-mod").onclick = async () => {
      try {
        download("shapex-paste.js", (await this.python.call("paste_mod", {})).text);
      } catch (error) {
        warn("The paste mod cannot be made", messageOf(error));
      }
    };
  }

  refresh() {
    this.#level.show(this.store.work.level);
    if (this.changed("level", this.store.work.level)) this.clear();
  }

  /**
   * @param {object | null} params Those of `blueprint`, or null if the game has no blueprints.
   * @param {string[]} leftOut What the plan has, and a blueprint cannot.
   */
  offer(params, leftOut) {
    this.#request = params && { params, leftOut };
    byId("blueprint-form").hidden = !params;
    byId("blueprint-elsewhere").hidden = Boolean(params);
  }

  clear() {
    this.python.cancel("blueprint");
    fill(byId("blueprint-outcome"));
    byId("blueprint-result").hidden = true;
  }

  async #make() {
    if (!this.#request) return;
    const [{ params, leftOut }, { level, installed: plugin }] = [this.#request, this.store.work];
    const options = { plugin, topic: "blueprint", doing: "Placing", long: true };
    const outcome = byId("blueprint-outcome");
    this.clear();
    fill(outcome, note("busy", "Placing the buildings…"));
    try {
      const found = await this.python.call("blueprint", { ...params, level }, options);
      if (found.status === "solved") this.#show(found, leftOut);
      else fill(outcome, note("error", NO_BLUEPRINT, sentence(found.reason)));
    } catch (error) {
      const shown = setback(error, NO_BLUEPRINT, () => this.#make());
      if (shown) fill(outcome, shown);
    }
  }

  /**
   * @param {Blueprint} blueprint
   * @param {string[]} leftOut
   */
  #show({ target, string, svg, width, height, machines, supplies, price, notes }, leftOut) {
    const title = `${counted(machines, "machine")} on ${width} × ${height} tiles`;
    const feed = `Feed it on ${counted(supplies.length, "belt")}, as the picture shows.`;
    const cost = `Pasting costs ${counted(price, "blueprint shape")}.`;
    const without = leftOut.length > 0 && `It leaves out your ${leftOut.join(" and ")}.`;
    fill(
      byId("blueprint-outcome"),
      note("good", title, `${feed} ${cost}`),
      ...[without, ...notes].map((text) => text && note("caution", "Note", sentence(text))),
    );
    byId("blueprint-string", "input").value = string;
    this.#layout.show(svg, `blueprint-${target}`, `The layout for ${target}, with its supplies.`);
    byId("blueprint-result").hidden = false;
  }
}
