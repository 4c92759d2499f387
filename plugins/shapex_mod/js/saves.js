// Brings a save up to date with the mod as it is now, before the game reads it.

import { variantNames } from "./building.js";
import { DATA } from "./data";
import { asHtml, game } from "./game.js";
import { codeIfOf, codeOf } from "./items.js";
import { beltsAmong } from "./plant.js";
import { MOD_ID } from "./rivals.js";

/** @import { Design, Game } from "./data" */
/** @import { Saved } from "./station.js" */

/**
 * @param {Game} modInterface
 * @param {Design[]} designs
 */
export function mendSaves(modInterface, designs) {
  /** @type {(dump: Game, root: Game) => void} */
  const mend = ({ entities }, root) => {
    for (const design of designs) {
      const { id, formerId } = design;
      const isHeir = formerId && !game.gComponentRegistry.hasId(formerId);
      for (const { components } of entities) {
        if (isHeir && components[formerId]) {
          components[id] = components[formerId];
          delete components[formerId];
        }
        if (components[id]) mendEntity(design, components, root);
      }
    }
  };
  modInterface.runBeforeMethod(game.SavegameSerializer, "deserialize", mend);
  modInterface.runBeforeMethod(game.ModLoader, "computeModDifference", recogniseSelf);
}

/**
 * @param {Design} design
 * @param {Game} components a saved entity's
 * @param {Game} root
 */
function mendEntity(design, components, root) {
  /** @type {Saved} */
  const saved = JSON.parse(components[design.id].saved);
  components.StaticMapEntity.code = codeFor(design, saved);
  // The game reads slots by position, and gives up on the entity if their number has changed.
  // The station has its own record of the pins, and finds a belt for each item that has none.
  delete components.WiredPins;
  const belts = beltsAmong(design.outputs);
  /** @type {Game[]} */
  const items = (components.ItemEjector?.slots ?? []).map(
    (/** @type {Game} */ { item }) => item && game.itemResolverSingleton(root, item),
  );
  const isAsSaved =
    items.length === belts.length &&
    items.every((item, at) => !item || codeIfOf(item, belts[at].types));
  if (isAsSaved) return;
  /** @type {Saved["made"]} */
  const leaving = items.flatMap((item, belt) => (item ? [[belt, codeOf(item) ?? ""]] : []));
  components[design.id].saved = JSON.stringify({ ...saved, made: [...leaving, ...saved.made] });
  delete components.ItemEjector;
}

/**
 * The game knows a saved building by its variant, which an edit may have moved or removed.
 * So choose the variant anew, by the saved settings.
 * @param {Design} design
 * @param {Saved} saved
 */
function codeFor(design, { settings }) {
  const matches = design.variants.map(
    ({ values }) => Object.keys(values).filter((name) => values[name] === settings[name]).length,
  );
  const name = variantNames(design)[matches.indexOf(Math.max(...matches))];
  return name === game.defaultBuildingVariant ? design.id : `${design.host ?? design.id}-${name}`;
}

/**
 * Spare the player the warning of a missing mod, if the save knew this one by another default id.
 * @param {{ id: string, name: string, author: string }[]} mods the save's
 */
function recogniseSelf(mods) {
  const { stem } = DATA;
  if (!stem || mods.some(({ id }) => id === MOD_ID)) return;
  const isOurs = (/** @type {string} */ id) =>
    id === stem || id.slice(0, -8) === DATA.id.slice(0, -8);
  const former = mods.find(
    ({ id, name, author }) =>
      isOurs(id) && name === asHtml(DATA.name) && author === asHtml(DATA.author),
  );
  if (former) former.id = MOD_ID;
}
