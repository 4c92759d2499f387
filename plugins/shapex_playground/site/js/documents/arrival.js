// Work that comes from outside this release's documents: from a link, or as release 1.1 stored it.

import { messageOf } from "../dom.js";
import { toast, warn } from "../status.js";
import { isLink, readLink } from "./link.js";
import { attempt } from "./shelf.js";
import { titleOf } from "./store.js";
import { BLANK, VIEWS, pick, readWork } from "./work.js";

/** @import { Draft, Store } from "./store.js" */
/** @import { Work } from "./work.js" */

const OLD_KEY = "shapex-playground-1";

/**
 * A document for each view that the work has fields of.
 * @param {Partial<Work>} work
 * @param {string} origin The first word of a name, where the work brings none.
 * @returns {Draft[]}
 */
export function draftsIn(work, origin) {
  return VIEWS.flatMap((view) => {
    const fields = pick(work, BLANK[view]);
    const unnamed = view === "factory" ? "" : `${origin} ${view}`;
    const name = (view === work.view && work.name) || unnamed;
    const foreign = view === "machine" && work.foreign;
    return Object.keys(fields).length ? [{ view, name, fields, foreign }] : [];
  });
}

/** @param {Store} store */
export function adoptOldWork(store) {
  const work = store.shelf.read(OLD_KEY, readWork);
  if (!work) return;
  for (const draft of draftsIn(work, "My")) store.open(store.add(draft));
  if (work.installed) {
    // The Python in use may be older than the editor's, and is then a document of its own.
    const fields = { ...pick(work, BLANK.machine), plugin: work.installed };
    const name = work.installed === work.plugin ? "My machine" : "My earlier machine";
    const doc = store.add({ view: "machine", name, fields });
    store.use(store.change(doc, { ran: work.installed }));
  }
  store.show(work.view ?? "factory");
  if (store.shelf.isSaved) localStorage.removeItem(OLD_KEY);
}

/** @param {Store} store */
export async function followLink(store) {
  const fragment = location.hash;
  if (!isLink(fragment)) return;
  try {
    // Release 1.1 kept the changes to a link's work in the tab.
    const edited = attempt(() => JSON.parse(sessionStorage.getItem(OLD_KEY + fragment) ?? ""));
    open(store, edited ? readWork(edited) : await readLink(fragment));
  } catch (error) {
    const detail = `The reason: ${messageOf(error)}. Your own work is shown instead.`;
    return warn("This link cannot be opened", detail);
  }
  // The address would otherwise go on offering the work as it was before any edit.
  if (store.shelf.isSaved) history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {Store} store
 * @param {Partial<Work>} work
 */
function open(store, work) {
  // Whether Python runs is for the reader to say, and never for the link.
  const foreign = work.plugin !== undefined;
  const docs = draftsIn({ ...work, foreign }, "Shared").map((draft) => store.add(draft));
  for (const doc of docs) store.open(doc);
  const view = work.view ?? store.view;
  const waits = foreign && work.plugin !== store.work.installed;
  store.linkedView = waits ? view : undefined;
  store.show(waits ? "machine" : view);
  const names = docs.map((doc) => `“${titleOf(doc)}”`).join(" and ");
  if (names) toast(`Opened ${names} from the link. Your other work is under Documents.`);
}
