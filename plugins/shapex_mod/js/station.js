// One placed building: its settings, its memory, the run that it waits for, and its part of a save.

import { game } from "./game.js";
import { codeOf, itemOf } from "./items.js";

/** @import { Game, Value } from "./data" */
/** @import { Job, Workshop } from "./workshop.js" */

const SAVE_VERSION = 1;

/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {Record<string, Value>} settings
 * @property {object | null} state
 * @property {Record<string, string>} held the items that wait, by the names of the inputs
 * @property {[number, string][]} made the items on their way out, with their outputs
 */

/** A component. Each design derives its own, since the game tells components apart by class. */
export class Station extends game.Component {
  /** @type {Record<string, Value>} */
  settings = {};
  /** @type {string | null} What the player must be told of an item that a save could not keep. */
  loss = null;
  /** @type {object | null} The memory and the dice. */
  #state = null;
  /** @type {Job | null} */
  #job = null;
  #itemsInJob = 0;

  static getSchema() {
    return { saved: game.types.string };
  }

  /**
   * @param {Workshop} workshop
   * @param {Game} entity
   */
  constructor(workshop, entity) {
    super();
    this.workshop = workshop;
    this.design = workshop.design;
    this.entity = entity;
  }

  /** Why the building stands still, if it does. */
  get fault() {
    return this.#job?.fault ?? null;
  }

  /** @param {Record<string, Value>} values Those that name no setting are ignored. */
  adjust(values) {
    for (const { name } of this.design.settings) {
      if (Object.hasOwnProperty.call(values, name)) this.settings[name] = values[name];
    }
    this.#job = null;
  }

  /**
   * Whether the outputs are known. Until they are, the game leaves the items where they wait.
   * @param {Game} root
   */
  isReady(root) {
    const { inputCount, queuedEjects } = this.#processor;
    // A loaded save puts whole runs here, and the game would start more behind them each time.
    if (queuedEjects.length > this.design.outputs.length) return false;
    if (this.#job && (inputCount !== this.#itemsInJob || this.workshop.isStale(this.#job))) {
      this.#job = null;
    }
    if (!this.#job && this.#hasAllInputs(root)) {
      this.#job = this.workshop.order(root, this.#operands(), this.#state);
      this.#itemsInJob = inputCount;
    }
    return Boolean(this.#job?.outputs);
  }

  /**
   * Finish the run that `isReady` has announced, and return what the game shall eject.
   * @param {Game} root
   */
  finish(root) {
    const { outputs, state } = /** @type {Job} */ (this.#job);
    this.#state = state;
    this.#job = null;
    return (outputs ?? []).flatMap((code, slot) => this.#ejection(root, slot, code));
  }

  /** The game calls this for "clear belts". */
  clear() {
    if (this.fault) this.workshop.forget(); // A run that was out of time may now be quicker.
    this.#state = this.#job = null;
  }

  /**
   * The game calls this for blueprints. A copy gets no memory, or it would copy items too.
   * @param {Station} copy
   */
  copyAdditionalStateTo(copy) {
    copy.adjust(this.settings);
  }

  /** The game saves none of the items inside a building, so this does. */
  serialize() {
    const { inputSlots, queuedEjects, ongoingCharges } = this.#processor;
    const leaving = [...queuedEjects, ...ongoingCharges.flatMap((/** @type {Game} */ c) => c.items)];
    const held = [...inputSlots].map(([at, item]) => [this.design.inputs[at].name, codeOf(item)]);
    /** @type {Saved} */
    const saved = {
      version: SAVE_VERSION,
      settings: this.settings,
      state: this.#state,
      held: Object.fromEntries(held),
      made: leaving.map(({ requiredSlot, item }) => [requiredSlot, codeOf(item)]),
    };
    return { saved: JSON.stringify(saved) };
  }

  /**
   * @param {{ saved: string }} data
   * @param {Game} root
   */
  deserialize(data, root) {
    /** @type {Saved} */
    const { settings, state, held, made } = JSON.parse(data.saved);
    this.adjust(settings);
    this.#state = state;
    // The author may have renamed or moved ports since. Then any port that fits will do.
    const { inputs, outputs } = this.design;
    const places = Object.entries(held).map(([name, code]) => {
      return { code, slot: inputs.findIndex((port) => port.name === name) };
    });
    for (const { code, slot } of places.sort((a, b) => b.slot - a.slot)) {
      const isTaken = [slot, ...inputs.keys()].some((at) => {
        const item = inputs[at] && itemOf(root, inputs[at].type, code);
        return item && this.#processor.tryTakeItem(item, at);
      });
      if (!isTaken) this.#drop(code);
    }
    for (const [slot, code] of made) {
      const [ejection] = [slot, ...outputs.keys()].flatMap((at) => this.#ejection(root, at, code));
      if (ejection) this.#processor.queuedEjects.push(ejection);
      else this.#drop(code);
    }
  }

  /** @param {string} code */
  #drop(code) {
    this.loss = `it has changed, and has no place for the ${code} that it held`;
  }

  get #processor() {
    return this.entity.components.ItemProcessor;
  }

  /**
   * @param {Game} root
   * @param {number} slot
   * @param {Value} code
   */
  #ejection(root, slot, code) {
    const port = this.design.outputs[slot];
    const item = port && code && itemOf(root, port.type, code);
    return item ? [{ item, requiredSlot: slot }] : [];
  }

  #operands() {
    const { inputSlots } = this.#processor;
    const { inputs, settings } = this.design;
    return [
      ...inputs.map((port, at) => (inputSlots.has(at) ? codeOf(inputSlots.get(at)) : port.fallback)),
      ...settings.map(({ name }) => this.settings[name]),
    ];
  }

  /**
   * An optional input is waited for if anything leads into it; else timing would choose the result.
   * @param {Game} root
   */
  #hasAllInputs(root) {
    const { inputSlots, inputCount } = this.#processor;
    const { inputs } = this.design;
    if (inputCount === inputs.length) return true;
    return (
      inputCount > 0 &&
      inputs.every((port, at) => port.isOptional || inputSlots.has(at)) &&
      inputs.every((_, at) => inputSlots.has(at) || !this.#isFed(root, at))
    );
  }

  /**
   * @param {Game} root
   * @param {number} slot
   */
  #isFed(root, slot) {
    const place = this.entity.components.StaticMapEntity;
    const inward = place.localDirectionToWorld(game.enumDirection.top);
    const tile = place.localTileToWorld(new game.Vector(slot, 0));
    const { ejectors } = root.logic.getEjectorsAndAcceptorsAtTile(tile);
    return ejectors.some((/** @type {Game} */ ejector) => ejector.toDirection === inward);
  }
}
