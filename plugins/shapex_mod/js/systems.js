// Gives each station its tick, at the point where the game's like buildings get theirs.

import { game } from "./game.js";
import { MOD_ID } from "./rivals.js";
import { STATION } from "./station.js";

/** @import { Game } from "./data" */
/** @import { StockBuildings } from "./stock.js" */
/** @import { Workshop } from "./workshop.js" */

// Gates run after the wires have their values, and so delay by one tick, as the game's own do.
const RUNS_BEFORE = { belts: "filter", wires: "beltReader" };

/**
 * @param {Game} modInterface
 * @param {StockBuildings} stock
 * @param {() => Workshop[]} workshops
 */
export function addSystems(modInterface, stock, workshops) {
  for (const [layer, before] of Object.entries(RUNS_BEFORE)) {
    class Stations extends game.GameSystem {
      /** @type {Set<Game>} */
      #stations = new Set();
      #epochs = 0;

      /** @param {Game} root */
      constructor(root) {
        super(root);
        root.signals.entityAdded.add((/** @type {Game} */ entity) => {
          if (!entity[STATION]) stock.adopt(entity);
          if (entity[STATION]?.work.layer === layer) this.#stations.add(entity[STATION]);
        });
        root.signals.entityDestroyed.add((/** @type {Game} */ entity) => {
          if (this.#stations.delete(entity[STATION])) entity[STATION].runner?.close();
        });
      }

      update() {
        const { root } = this;
        if (layer === "wires") this.#wakeForNewCode();
        const seconds = root.dynamicTickrate.deltaSeconds;
        for (const station of this.#stations) station.tick(root, seconds);
      }

      #wakeForNewCode() {
        const epochs = workshops().reduce((sum, { epoch }) => sum + epoch, 0);
        if (epochs !== this.#epochs) for (const gate of this.#stations) gate.wake();
        this.#epochs = epochs;
      }
    }
    modInterface.registerGameSystem({ id: `${MOD_ID} ${layer}`, systemClass: Stations, before });
  }
}
