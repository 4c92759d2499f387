// The game's items, to and from the text that Python knows them by.

import { game } from "./game.js";

/** @import { Game } from "./data" */

/**
 * @param {Game} item
 * @returns {string}
 */
export function codeOf(item) {
  return item.definition ? item.definition.getHash() : game.enumColorToShortcode[item.color];
}

/**
 * The item, or undefined if the game has none of that type and code.
 * @param {Game} root
 * @param {string} type
 * @param {string} code
 * @returns {Game}
 */
export function itemOf(root, type, code) {
  if (type === "paint") return game.COLOR_ITEM_SINGLETONS[game.enumShortcodeToColor[code]];
  const isShape = game.ShapeDefinition.isValidShortKey(code);
  return isShape ? root.shapeDefinitionMgr.getShapeItemFromShortKey(code) : undefined;
}
