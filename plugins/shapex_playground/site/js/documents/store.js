// What this tab has open: a document for each view. Only an edit changes a document's fields.
// Whatever comes from elsewhere, be it a link, a file, an example or a recipe, is added as a new one.

import { keystroke, recorded, travelled } from "./history.js";
import { attempt, newId } from "./shelf.js";
import { BLANK, VERSION, VIEWS, pick } from "./work.js";

/** @import { Doc, Shelf } from "./shelf.js" */
/** @import { Fields, ViewName, Work } from "./work.js" */

/** @typedef {Pick<Doc, "view" | "name" | "fields" | "foreign" | "ran">} Draft */

// Each tab remembers what it has open, and a new tab starts as the last one was left.
const TAB_KEY = `shapex-playground-${VERSION}-tab`;

export class Store {
  /** @type {ViewName} */ view = "factory";
  /** @type {ViewName | undefined} Where a link leads once its Python has run. */ linkedView;
  /** @type {(name: string) => void} Tells that a twin became a document of its own. */
  oncopy = () => {};
  /** @type {Partial<Record<ViewName | "inUse", Doc>>} */ #held = {};
  /** @type {(() => void)[]} */ #listeners = [];
  #lastKeystroke = "";
  #starters;

  /**
   * @param {Shelf} shelf
   * @param {Record<ViewName, Draft>} starters What a view opens while it has no document.
   */
  constructor(shelf, starters) {
    this.shelf = shelf;
    this.#starters = starters;
    const text = attempt(() => sessionStorage.getItem(TAB_KEY) ?? localStorage.getItem(TAB_KEY));
    const { view, held } = attempt(() => JSON.parse(text ?? "")) ?? {};
    if (VIEWS.includes(view)) [this.view, this.#held] = [view, { ...held }];
    this.#catchUp();
    addEventListener("storage", ({ key }) => key !== TAB_KEY && this.#follow());
    // A page that comes back from the browser's history has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#follow());
  }

  /** The open view's document. */
  get doc() {
    this.#held[this.view] ??=
      this.documents.find((doc) => doc.view === this.view) ?? this.add(this.#starters[this.view]);
    return /** @type {Doc} */ (this.#held[this.view]);
  }

  /** The document whose Python the Factory and Program views use. */
  get inUse() {
    return this.#held.inUse;
  }

  /** @returns {Work} The fields of each view's document, side by side. */
  get work() {
    const { view, name, foreign = false } = this.doc;
    const fields = VIEWS.map((each) => this.#held[each]?.fields ?? BLANK[each]);
    return Object.assign({ view, name, foreign, installed: this.inUse?.ran ?? "" }, ...fields);
  }

  get documents() {
    return this.shelf.list().filter((doc) => !doc.deleted);
  }

  /** @param {ViewName} view */
  opened(view) {
    return this.#held[view];
  }

  /** @param {() => void} listener It is called now, and after each change. */
  listen(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {ViewName} view */
  show(view) {
    this.view = view;
    this.#changed();
  }

  /** @param {Doc} doc */
  open(doc) {
    this.#held[doc.view] = doc;
    this.linkedView = undefined;
    this.#lastKeystroke = "";
    this.show(doc.view);
  }

  /** @param {Doc | undefined} doc */
  use(doc) {
    this.#held.inUse = doc;
    this.#changed();
  }

  /**
   * Gives a document with this name and content: a new one, unless there is one already.
   * @param {Draft} draft
   */
  add(draft) {
    const fields = { ...BLANK[draft.view], ...draft.fields };
    const same = this.documents.find((doc) => {
      const names = [doc.name, doc.name.replace(/ \(\d+\)$/, "")];
      return names.includes(draft.name) && JSON.stringify(doc.fields) === JSON.stringify(fields);
    });
    return same ?? this.shelf.save({ ...draft, fields, id: newId(), name: this.#free(draft.name) });
  }

  /** @param {Partial<Fields>} edits To the open document. */
  update(edits) {
    const { doc } = this;
    const fields = { ...doc.fields, ...pick(edits, doc.fields) };
    if (JSON.stringify(fields) === JSON.stringify(doc.fields)) return;
    const key = keystroke(doc.fields, edits);
    const continues = key !== "" && key === this.#lastKeystroke;
    // The editors of the other two views keep histories of their own.
    this.change(doc, { fields, ...(doc.view === "factory" && recorded(doc, edits, continues)) });
    this.#lastKeystroke = key;
  }

  /** @param {"past" | "future"} direction */
  travel(direction) {
    const changes = travelled(this.doc, direction);
    if (changes) this.change(this.doc, changes);
  }

  /**
   * If another tab has changed the document too, this tab's text goes on as a copy.
   * @param {Doc} doc
   * @param {Partial<Doc>} changes
   */
  change(doc, changes) {
    const copy = this.#twinOf(doc) && { id: newId(), name: this.#free(titleOf(doc)) };
    const next = this.shelf.save({ ...doc, ...copy, ...changes }, doc);
    for (const role of keysOf(this.#held)) {
      if (this.#held[role]?.revision !== doc.revision) continue;
      this.#held[role] = next.deleted ? undefined : next;
    }
    this.#lastKeystroke = "";
    this.#changed();
    if (copy) this.oncopy(next.name);
    return next;
  }

  /** @param {Doc} doc */
  erase(doc) {
    this.shelf.erase(doc);
    this.#changed();
  }

  /** @param {Doc} doc */
  #twinOf(doc) {
    return this.shelf.list().find(({ id, revision }) => id === doc.id && revision !== doc.revision);
  }

  /** @param {string} name It gets a number if a document has it already. */
  #free(name) {
    const taken = new Set(this.documents.map(titleOf));
    let free = name;
    for (let number = 2; name && taken.has(free); number++) free = `${name} (${number})`;
    return free;
  }

  /** Moves on to the revisions that other tabs have saved. */
  #catchUp() {
    const { documents } = this;
    for (const role of keysOf(this.#held)) {
      const held = this.#held[role];
      this.#held[role] =
        documents.find(({ revision }) => revision === held?.revision) ??
        documents.find(({ id }) => id === held?.id);
    }
  }

  #follow() {
    this.shelf.flush();
    this.#catchUp();
    this.#lastKeystroke = "";
    // Of two tabs with twins, just one should make its own a copy.
    const twin = this.#twinOf(this.doc);
    if (twin && twin.revision < this.doc.revision) this.change(this.doc, {});
    else this.#changed();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
    const held = keysOf(this.#held).map((role) => {
      return [role, { id: this.#held[role]?.id, revision: this.#held[role]?.revision }];
    });
    const text = JSON.stringify({ view: this.view, held: Object.fromEntries(held) });
    attempt(() => sessionStorage.setItem(TAB_KEY, text));
    attempt(() => document.hasFocus() && localStorage.setItem(TAB_KEY, text));
  }
}

/** @param {Doc} doc */
export function titleOf({ name, fields }) {
  return name || fields.shape?.trim().slice(0, 60) || "Untitled";
}

/**
 * @template {object} T
 * @param {T} object
 */
function keysOf(object) {
  return /** @type {(keyof T)[]} */ (Object.keys(object));
}
