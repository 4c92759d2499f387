// The Factory view's options: the machines that the player has, and what `plan` takes besides.

import { byId, fill, make, offer } from "../dom.js";
import { View } from "../view.js";

/** @import { Switch } from "../types.js" */

/** @type {[string, string][]} */
const EFFORTS = [
  ["0", "Quick"],
  ["1", "Usual"],
  ["5", "Thorough"],
  ["30", "Very thorough"],
];

/** @param {string} text */
const words = (text) => text.split(/[\s,]+/).filter(Boolean);

/** @param {number} effort */
export function higherEffort(effort) {
  return EFFORTS.map(([value]) => Number(value)).find((value) => value > effort);
}

export class OptionsPanel extends View {
  /** @type {Switch[]} */ #switches = [];

  setUp() {
    const { store } = this;
    const [belts, also] = [byId("belts", "input"), byId("also", "input")];
    const [effort, turned] = [byId("effort", "select"), byId("any-rotation", "input")];
    belts.onchange = () => {
      if (belts.reportValidity()) store.update({ belts: belts.valueAsNumber });
    };
    also.onchange = () => store.update({ also: words(also.value) });
    effort.onchange = () => store.update({ effort: Number(effort.value) });
    turned.onchange = () => store.update({ anyRotation: turned.checked });
  }

  refresh() {
    const { belts, also, effort, anyRotation, use, without } = this.store.work;
    if (this.changed("belts", belts)) byId("belts", "input").valueAsNumber = belts;
    if (this.changed("also", also)) byId("also", "input").value = also.join(" ");
    if (this.changed("effort", effort)) offer(byId("effort", "select"), EFFORTS, `${effort}`);
    byId("any-rotation", "input").checked = anyRotation;
    if (this.changed("switches", this.#switches, use, without)) {
      fill(byId("switches"), ...this.#switches.map((each) => this.#switch(each)));
    }
  }

  /** The parameters of `plan`, less the machines that these rules lack. */
  async parameters() {
    const { work } = this.store;
    const [rules, plugin] = [work.shapeRules, work.installed];
    this.#switches = await this.python.call("switches", { rules }, { plugin, topic: "switches" });
    this.refresh();
    const names = (/** @type {(each: Switch) => boolean} */ test) => {
      return this.#switches.filter(test).map(({ name }) => name);
    };
    return {
      rules,
      use: names((each) => !each.usual && this.#isOn(each)),
      without: names((each) => each.usual && !this.#isOn(each)),
      also: work.also,
      any_rotation: work.anyRotation,
      belts: work.belts,
      effort: work.effort,
    };
  }

  /** @param {Switch} machine */
  #isOn({ name, usual }) {
    const { use, without } = this.store.work;
    return usual ? !without.includes(name) : use.includes(name);
  }

  /** @param {Switch} machine */
  #switch(machine) {
    const { name, description, usual, yours } = machine;
    const onchange = () => {
      const field = usual ? "without" : "use";
      const listed = this.store.work[field];
      const others = listed.filter((each) => each !== name);
      this.store.update({ [field]: listed.includes(name) ? others : [...others, name] });
    };
    const checked = this.#isOn(machine);
    const box = make("input", { type: "checkbox", id: `switch-${name}`, checked, onchange });
    const label = { className: "check", title: description };
    return make("label", label, box, name, yours && make("span", "tag", "yours"));
  }
}
