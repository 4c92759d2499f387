// Undo and Redo for a factory. The steps are stored in its document, so they outlast a reload.

import { pick } from "./work.js";

/** @import { Doc } from "./shelf.js" */
/** @import { Fields } from "./work.js" */

const MOST_STEPS = 500;

/**
 * @param {Doc} doc
 * @param {Partial<Fields>} changes
 * @param {boolean} continues Whether this is a part of the last step, as a typed letter is.
 * @returns {Partial<Doc>}
 */
export function recorded({ fields, past = [] }, changes, continues) {
  const steps = continues && past.length ? past : [...past, pick(fields, changes)];
  return { past: steps.slice(-MOST_STEPS), future: [] };
}

/**
 * Takes a step from one of the two lists, and puts its opposite on the other.
 * @param {Doc} doc
 * @param {"past" | "future"} from
 * @returns {Partial<Doc> | undefined}
 */
export function travelled(doc, from) {
  const to = from === "past" ? "future" : "past";
  const step = doc[from]?.at(-1);
  return (
    step && {
      fields: { ...doc.fields, ...step },
      [from]: doc[from]?.slice(0, -1),
      [to]: [...(doc[to] ?? []), pick(doc.fields, step)],
    }
  );
}

/**
 * Names a change of one character, such as "typing shape". A run of equal names is one step.
 * @param {Partial<Fields>} fields
 * @param {Partial<Fields>} changes
 */
export function keystroke(fields, changes) {
  const [before, after] = [pick(fields, changes), changes].map((each) => JSON.stringify(each));
  const [short, long] = before.length < after.length ? [before, after] : [after, before];
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  const isOne = short === long.slice(0, at) + long.slice(at + 1);
  return isOne ? `${long === after ? "typing" : "deleting"} ${Object.keys(changes)}` : "";
}
