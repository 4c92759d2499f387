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

export class WrongField extends Error {
  /**
   * @param {string} problem
   * @param {HTMLInputElement} input
   * @param {() => void} mend Takes out what is wrong.
   */
  constructor(problem, input, mend) {
    super(problem);
    this.label = input.labels?.[0].firstChild?.textContent?.trim();
    this.mend = mend;
  }
}

/**
 * These two leave a field alone if it means the value already, since it may be half typed.
 * @param {HTMLInputElement} input
 * @param {string[]} texts
 */
function showWords(input, texts) {
  if (words(input.value).join(" ") !== texts.join(" ")) input.value = texts.join(" ");
}

/**
 * @param {HTMLInputElement} input
 * @param {number | null} number
 */
function showNumber(input, number) {
  if (input.valueAsNumber !== number) input.value = `${number ?? ""}`;
}

export class OptionsPanel extends View {
  /** @type {Switch[]} */ #switches = [];

  setUp() {
    const { store } = this;
    const [belts, also] = [byId("belts", "input"), byId("also", "input")];
    const [effort, turned] = [byId("effort", "select"), byId("any-rotation", "input")];
    belts.oninput = () => belts.validity.valid && store.update({ belts: belts.valueAsNumber });
    // A field that is left with no valid number shows again the one that the plan is for.
    belts.onblur = () => (belts.valueAsNumber = store.work.belts);
    also.oninput = () => store.update({ also: words(also.value) });
    effort.onchange = () => store.update({ effort: Number(effort.value) });
    turned.onchange = () => store.update({ anyRotation: turned.checked });
  }

  refresh() {
    const { belts, also, effort, anyRotation, use, without } = this.store.work;
    if (this.changed("belts", belts)) showNumber(byId("belts", "input"), belts);
    showWords(byId("also", "input"), also);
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
      also: await this.#codes("also"),
      any_rotation: work.anyRotation,
      belts: work.belts,
      effort: work.effort,
    };
  }

  /**
   * A field's codes, as Python spells them.
   * @param {"also"} field
   */
  async #codes(field) {
    const { shapeRules: rules, installed: plugin, [field]: texts } = this.store.work;
    const read = await this.python.call("codes", { rules, texts }, { plugin, topic: "switches" });
    const wrong = read.find((each) => "problem" in each);
    const input = byId(field, "input");
    input.ariaInvalid = `${Boolean(wrong)}`;
    if (!wrong) return read.map((each) => ("code" in each ? each.code : ""));
    const others = texts.filter((_, at) => "code" in read[at]);
    throw new WrongField(wrong.problem, input, () => this.store.update({ [field]: others }));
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
