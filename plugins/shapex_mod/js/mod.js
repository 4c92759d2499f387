// What the game's loader looks for, but for the class `Mod`, which each engine's file derives.

import { addBuilding, mendSavedVariant } from "./building.js";
import { DATA } from "./data";
import { asHtml, game } from "./game.js";
import { Overlay, tellOnce } from "./hud.js";
import { addColors, addKinds } from "./palette.js";
import { Workshop } from "./workshop.js";

/** @import { Engine, Game } from "./data" */

// More would push the game's own buildings off a small screen.
const ROOM_IN_MAIN_ROW = 4;

export const METADATA = {
  id: DATA.id,
  name: asHtml(DATA.name),
  description: asHtml(`Buildings: ${DATA.buildings.map(({ title }) => title).join(", ")}.`),
  version: DATA.version,
  author: asHtml(DATA.author),
  website: "",
  minimumGameVersion: ">=1.5.0",
};

/**
 * Python starts last, so that saves load even if it does not.
 * @param {Game} mod
 * @param {Engine} engine
 */
export async function install({ modInterface, signals }, engine) {
  addKinds(modInterface);
  addColors(modInterface);
  const taken = DATA.buildings.filter(({ id }) => game.gMetaBuildingRegistry.hasId(id));
  const designs = DATA.buildings.filter((design) => !taken.includes(design));
  const workshops = designs.map((design) => new Workshop(design, engine));
  workshops.forEach((workshop, index) => {
    addBuilding(modInterface, workshop, index < ROOM_IN_MAIN_ROW ? "primary" : "secondary");
  });
  modInterface.registerGameSystem({
    id: `shapex_${DATA.id}`,
    systemClass: Overlay,
    before: "end",
    drawHooks: ["staticAfter"],
  });
  modInterface.runBeforeMethod(
    game.SerializerInternal,
    "deserializeEntity",
    (/** @type {Game} */ _root, /** @type {Game} */ { components }) => {
      for (const design of designs) if (components[design.id]) mendSavedVariant(design, components);
    },
  );
  signals.gameStarted.add((/** @type {Game} */ root) => {
    for (const workshop of workshops) workshop.forget();
    for (const { title } of taken) {
      tellOnce(root, DATA.name, `another mod has a ${title} already (its author can give this mod an id)`);
    }
  });
  await engine.start();
}
