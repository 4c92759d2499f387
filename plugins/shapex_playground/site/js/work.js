// The format of stored work and of links. Every later release must read version 1 as it is here.

export const VERSION = 1;
export const VIEWS = /** @type {const} */ (["factory", "program", "machine"]);

/** @typedef {typeof VIEWS[number]} ViewName */

/**
 * @typedef {object} Work
 * @property {ViewName} view
 * @property {string} shape The factory's goal, as it was typed.
 * @property {string} shapeRules
 * @property {string[]} without Machines that are switched off.
 * @property {string[]} use Machines that are switched on, and would otherwise be off.
 * @property {string[]} also Shapes that the player already has.
 * @property {boolean} anyRotation
 * @property {number} belts
 * @property {number} effort A multiple of the default effort.
 * @property {string} program
 * @property {string} programRules For a program that names no rule set.
 * @property {string} plugin The Python in the editor.
 * @property {string} pluginRules
 * @property {string} modName
 * @property {string} modId Or "", for none.
 * @property {string} installed The Python that the other views use, or "".
 * @property {boolean} foreign Whether `plugin` came in a link, and the reader has yet to run it.
 */

/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === "string";
/** @type {(value: unknown) => boolean} */
const isTexts = (value) => Array.isArray(value) && value.every(isText);
/** @type {(value: unknown) => boolean} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(value: unknown) => boolean} */
const isAmount = (value) => Number.isFinite(value) && Number(value) > 0;

/** @type {Record<keyof Work, (value: unknown) => boolean>} */
const FIELDS = {
  view: (value) => VIEWS.some((name) => name === value),
  shape: isText,
  shapeRules: isText,
  without: isTexts,
  use: isTexts,
  also: isTexts,
  anyRotation: isFlag,
  belts: isAmount,
  effort: (value) => value === 0 || isAmount(value),
  program: isText,
  programRules: isText,
  plugin: isText,
  pluginRules: isText,
  modName: isText,
  modId: isText,
  installed: isText,
  foreign: isFlag,
};

/** @param {Partial<Work>} work */
export function writeWork(work) {
  return JSON.stringify({ version: VERSION, ...work });
}

/**
 * Fields that this release does not know are left out. Anything else that is wrong throws.
 * @param {string} text
 * @returns {Partial<Work>}
 */
export function readWork(text) {
  const given = JSON.parse(text);
  if (given?.version > VERSION) throw new Error("it was made by a newer playground");
  if (given?.version !== VERSION) throw new Error("it has no version");
  const present = Object.entries(FIELDS).filter(([name]) => Object.hasOwn(given, name));
  const wrong = present.find(([name, isSound]) => !isSound(given[name]));
  if (wrong) throw new Error(`its field "${wrong[0]}" is not valid`);
  return Object.fromEntries(present.map(([name]) => [name, given[name]]));
}
