// Makes the game's own buildings run the machines that replace theirs.

import { DATA } from "./data";
import { Gate } from "./gate.js";
import { asSpeltHere, game } from "./game.js";
import { codeOf } from "./items.js";
import { claim } from "./rivals.js";
import { STATION, Station } from "./station.js";
import { Workshop } from "./workshop.js";

/** @import { Engine, Game } from "./data" */

/** A stock building on belts. The game still decides when it runs, and how long that takes. */
class StockProcessor extends Station {
  #caller = this.newCaller();
  /** @type {Game[] | null} */
  #outputs = null;

  /**
   * @param {Workshop} workshop
   * @param {Game} entity
   */
  constructor(workshop, entity) {
    super(workshop, entity);
    // It is no component, so it hears of "clear belts" through one.
    const processor = entity.components.ItemProcessor;
    const { clear } = processor;
    processor.clear = () => {
      clear.call(processor);
      this.clear();
    };
  }

  /** @param {Game} root */
  isReady(root) {
    const { inputSlots } = this.entity.components.ItemProcessor;
    const operands = this.work.inputs.map(
      (_, at) => (inputSlots.has(at) && codeOf(inputSlots.get(at))) || null,
    );
    this.#outputs = this.#caller.call(root, operands);
    return Boolean(this.#outputs);
  }

  /** What `isReady` has announced. The double painter has two results, and one belt for them. */
  products() {
    const last = this.entity.components.ItemEjector.slots.length - 1;
    return (this.#outputs ?? []).flatMap((item, at) =>
      item ? [{ item, requiredSlot: Math.min(at, last) }] : [],
    );
  }

  tick() {}
}

/** A stock virtual machine. The game writes its own answer each tick, just before this does. */
class StockGate extends Gate {
  /** @param {Game} root */
  tick(root) {
    super.tick(root);
    this.pins.give(this.outputs);
  }
}

export class StockBuildings {
  /** @type {Map<string, Workshop>} By layer and type. */
  workshops = new Map();

  /**
   * Call this after all mods have started, since it gives way to theirs.
   * @param {Game} signals
   * @param {Engine} engine
   */
  takeOver(signals, engine) {
    const handlers = game.MOD_ITEM_PROCESSOR_HANDLERS;
    for (const work of DATA.replacements) {
      const type = asSpeltHere(work.type);
      const [key, isOnBelts] = [`${work.layer} ${type}`, work.layer === "belts"];
      const trace = isOnBelts && type in handlers && "MOD_ITEM_PROCESSOR_HANDLERS";
      if (!claim({ key, wish: `change the game's ${work.title} machine`, trace })) continue;
      this.workshops.set(key, new Workshop(work, engine));
      if (isOnBelts) handlers[type] = eject;
    }
    if (!this.workshops.size) return;
    const { prototype } = game.ItemProcessorSystem;
    const { canProcess } = prototype;
    // Not by `replaceMethod`, which binds a function for each building in each tick.
    prototype.canProcess = function (/** @type {Game} */ entity) {
      return canProcess.call(this, entity) && (entity[STATION]?.isReady?.(this.root) ?? true);
    };
    this.#keepMemories(signals);
  }

  /**
   * Give a station to a new entity, if it is one of the changed buildings.
   * @param {Game} entity
   */
  adopt(entity) {
    const { ItemProcessor, LogicGate } = entity.components;
    const workshop = this.workshops.get(
      LogicGate ? `wires ${LogicGate.type}` : `belts ${ItemProcessor?.type}`,
    );
    if (workshop) new (LogicGate ? StockGate : StockProcessor)(workshop, entity);
  }

  /**
   * These are saved beside the entities, so that the save still opens without the mod.
   * @param {Game} signals
   */
  #keepMemories(signals) {
    for (const [key, workshop] of this.workshops) {
      if (!workshop.work.isStateful) continue;
      /** @type {(root: Game) => Game[]} */
      const entitiesIn = (root) =>
        [...root.entityMgr.entities.values()].filter(
          (/** @type {Game} */ e) => e[STATION]?.workshop === workshop,
        );
      signals.gameSerialized.add((/** @type {Game} */ root, /** @type {Game} */ dump) => {
        dump.modExtraData[`shapex ${key}`] = JSON.stringify(
          entitiesIn(root).map((e) => [e.uid, e[STATION].save()]),
        );
      });
      signals.gameDeserialized.add((/** @type {Game} */ root, /** @type {Game} */ dump) => {
        const saved = new Map(JSON.parse(dump.modExtraData?.[`shapex ${key}`] ?? "[]"));
        for (const entity of entitiesIn(root))
          if (saved.has(entity.uid)) entity[STATION].load(saved.get(entity.uid));
      });
    }
  }
}

/** @param {Game} payload */
function eject({ entity, outItems }) {
  outItems.push(...entity[STATION].products());
}
