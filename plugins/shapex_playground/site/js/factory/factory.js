// The Factory view: from the goal and the options to a plan, or the reason that there is none.

import { titleOf } from "../documents/store.js";
import { button, byId, counted, fill, make, note } from "../dom.js";
import { View, sentence, setback, valueCard } from "../view.js";
import { Chart } from "./chart.js";
import { GoalPanel } from "./goal.js";
import { OptionsPanel, WrongField, higherEffort } from "./options.js";

/** @import { Fields } from "../documents/work.js" */
/** @import { Factory, Value } from "../types.js" */

// A shape that is being clicked together should not start a search at each click.
const SETTLE_MS = 400;

export class FactoryView extends View {
  #goal = new GoalPanel(this.store, this.python, this.contents);
  #options = new OptionsPanel(this.store, this.python, this.contents);
  /** @type {Chart | undefined} */ #chart;
  /** @type {string | null} The goal's code, once it is known to be valid. */ #target = null;
  /** @type {(() => void)[]} */ #waiting = [];
  #timer = 0;

  refresh() {
    const isFirst = !this.#chart;
    this.#chart ??= this.#setUp();
    const { shape, shapeRules, installed } = this.store.work;
    if (this.changed("goal", shape, shapeRules, installed)) {
      this.#target = null;
      this.#abandon(isFirst ? "Getting ready…" : "Planning…");
    }
    this.#goal.refresh();
    this.#options.refresh();
    const { use, without, also, anyRotation, belts, effort } = this.store.work;
    if (this.changed("options", use, without, also, anyRotation, belts, effort)) this.#schedule();
  }

  #setUp() {
    this.#goal.setUp();
    this.#options.setUp();
    this.#goal.onshape = (code) => {
      this.#target = code;
      if (code) return this.#schedule();
      const hint = "Paste a code, pick an example, or click parts into the layers.";
      this.#showOnly(note("info", code === null ? "Waiting for a valid shape" : "No shape yet", hint));
    };
    byId("recipe-open").onclick = () => this.#whenPlanned(() => this.#openRecipe());
    return new Chart((action) => this.#whenPlanned(action));
  }

  /**
   * A click on a stale plan is meant for the one that is on its way.
   * @param {() => void} action
   */
  #whenPlanned(action) {
    if (byId("plan").ariaBusy === "true") this.#waiting.push(action);
    else action();
  }

  /** A recipe names its rules in its text, so that they go when other text is pasted over it. */
  #openRecipe() {
    const fields = { program: `${byId("recipe").textContent}\n` };
    this.openNew({ view: "program", name: `Recipe for ${titleOf(this.store.doc)}`, fields });
  }

  /** @param {string} title */
  #abandon(title) {
    clearTimeout(this.#timer);
    for (const topic of ["switches", "plan"]) this.python.cancel(topic);
    fill(byId("plan-outcome"), note("busy", title, "The factory will appear here."));
    byId("plan").ariaBusy = "true";
    byId("plan-result").classList.add("stale");
  }

  #schedule() {
    const target = this.#target;
    if (!target) return;
    this.#abandon("Planning…");
    this.#timer = setTimeout(() => this.#plan(target), byId("plan-result").hidden ? 0 : SETTLE_MS);
  }

  /** @param {string} target */
  async #plan(target) {
    const { shapeRules: rules, installed: plugin } = this.store.work;
    const options = { plugin, topic: "plan" };
    try {
      const params = { target, ...(await this.#options.parameters()) };
      const plan = await this.python.call("plan", params, { ...options, doing: "Planning", long: true });
      if (plan.status !== "solved") return this.#showOnly(this.#noFactory(plan.status, plan.reason));
      const texts = [...Object.keys(plan.raw), ...Object.keys(plan.trash)];
      const shapes = await this.python.call("pictures", { rules, texts }, options);
      this.#show(plan, new Map(shapes.map((shape) => [shape.text, shape])), params.belts);
    } catch (error) {
      if (error instanceof WrongField) return this.#showWrongField(error);
      const shown = setback(error, "There is no plan", () => this.#schedule());
      if (shown) this.#showOnly(shown);
    }
  }

  /**
   * @param {"impossible" | "gave_up"} status
   * @param {string} reason
   */
  #noFactory(status, reason) {
    const { also, effort, without } = this.store.work;
    const update = (/** @type {Partial<Fields>} */ edits) => this.store.update(edits);
    // The reason names the command line's options where they could help.
    const needed = [...reason.matchAll(/--also[ =]([\w:-]+)/g)].map(([, code]) => code);
    const higher = reason.includes("effort") && higherEffort(effort);
    return note(
      status === "impossible" ? "error" : "caution",
      status === "impossible" ? "This shape cannot be made" : "No recipe was found",
      sentence(reason),
      needed.length > 0 && button("I make those already", () => update({ also: [...also, ...needed] })),
      higher ? button("Search harder", () => update({ effort: higher })) : null,
      without.length > 0 && button("Switch my machines on", () => update({ without: [] })),
    );
  }

  /**
   * The stale plan stays, so that the page does not jump under a code that is half typed.
   * @param {WrongField} error
   */
  #showWrongField({ label, message, mend }) {
    const title = `“${label}” holds a code that will not do`;
    this.#settle(note("error", title, sentence(message), button("Take it out", mend)));
    byId("chart-tools").inert = byId("plan-result").inert = true;
  }

  /** @param {Node} outcome */
  #showOnly(outcome) {
    this.#settle(outcome);
    byId("plan-result").hidden = true;
    this.#chart?.show(null);
  }

  /**
   * Gives the actions that were waiting.
   * @param {Node} outcome
   */
  #settle(outcome) {
    fill(byId("plan-outcome"), outcome);
    byId("plan").ariaBusy = "false";
    return this.#waiting.splice(0);
  }

  /**
   * @param {Factory} plan
   * @param {Map<string | null, Value>} shapes
   * @param {number} belts
   */
  #show(plan, shapes, belts) {
    const title = `${counted(plan.total, "building")} for ${counted(belts, "full belt")}`;
    const waiting = this.#settle(note("good", title, beside(plan)));
    this.#chart?.show(plan.svg, plan.target);
    const machines = Object.entries(plan.buildings).map(([name, count]) => {
      return make("li", "", make("b", "count", count.toLocaleString("en")), name);
    });
    const cards = (/** @type {Record<string, number>} */ counts) => {
      return Object.entries(counts).map(([text, count]) => {
        return make("li", "", valueCard(shapes.get(text) ?? { text }), make("b", "", `× ${count}`));
      });
    };
    fill(
      byId("plan-lists"),
      list("Buildings", machines),
      list("Raw shapes for one item", cards(plan.raw)),
      list("Trash for one item", cards(plan.trash)),
    );
    byId("recipe").textContent = plan.program;
    Object.assign(byId("plan-result"), { hidden: false, inert: false, className: "" });
    byId("chart-tools").inert = false;
    for (const action of waiting) action();
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function list(title, items) {
  return items.length > 0 && make("div", "", make("h3", "", title), make("ul", "", ...items));
}

/** @param {Factory} plan */
function beside({ extractors, paints, assumed }) {
  const sum = (/** @type {number[]} */ counts) => counts.reduce((all, count) => all + count, 0);
  const supplies = Object.values(paints);
  const mined = sum([...Object.values(extractors), ...supplies.map((paint) => paint.extractors)]);
  const mixers = sum(supplies.map((paint) => paint.mixers));
  const others = [mined && counted(mined, "extractor"), mixers && counted(mixers, "mixer")];
  return [
    `Beside those: ${others.filter(Boolean).join(" and ") || "nothing"}.`,
    assumed.length ? `The speed of ${assumed.join(" and ")} is a guess.` : "",
  ].join(" ");
}
