// The work in hand, and where it is kept. The reader's own is in localStorage. Work from a link is
// a visit: it stays in the tab's sessionStorage until the reader chooses to keep it.

import { messageOf } from "./dom.js";
import { isLink, readLink } from "./link.js";
import { VERSION, readWork, writeWork } from "./work.js";

/** @import { Work } from "./work.js" */

// A newer format gets a new key, so that an older copy of the site cannot write over it.
const OWN = `shapex-playground-${VERSION}`;
const UNREADABLE = `${OWN}-unreadable`;

export class Store {
  /** @type {Work} */ work;
  /** @type {Work["view"] | undefined} Where a link leads once its Python has run. */ linkedView;
  /** @type {Work} */ #defaults;
  /** @type {(title: string, detail: string) => void} */ #warn;
  /** @type {(() => void)[]} */ #listeners = [];
  /** @type {Partial<Work> | null} What the link holds, and the changes since. */ #visit = null;
  #visitKey = "";
  #canSave = true;

  /**
   * @param {Work} defaults
   * @param {(title: string, detail: string) => void} warn
   */
  constructor(defaults, warn) {
    this.#defaults = defaults;
    this.#warn = warn;
    this.work = { ...defaults, ...this.#readOwn() };
    addEventListener("storage", ({ key }) => key === OWN && this.#followOtherTab());
  }

  get visiting() {
    return this.#visit !== null;
  }

  /** @param {() => void} listener It is called now, and after each change. */
  listen(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * During a visit, what the link does not hold is still the reader's own.
   * @param {Partial<Work>} changes
   */
  update(changes) {
    const visit = this.#visit;
    const entries = Object.entries(changes);
    const own = entries.filter(([name]) => !(visit && name in visit));
    if (own.length) this.#saveOwn(Object.fromEntries(own));
    if (visit) {
      Object.assign(visit, Object.fromEntries(entries.filter(([name]) => name in visit)));
      this.#save(() => sessionStorage.setItem(this.#visitKey, writeWork(visit)));
    }
    this.#show({ ...this.work, ...changes });
  }

  /** @param {string} fragment The address's, which may hold a link. */
  async follow(fragment) {
    if (!isLink(fragment)) return;
    this.#visitKey = `${OWN}${fragment}`;
    try {
      const resumed = attempt(() => sessionStorage.getItem(this.#visitKey));
      this.#visit = resumed ? readWork(resumed) : this.#arrive(await readLink(fragment));
      this.#show({ ...this.work, ...this.#visit });
    } catch (error) {
      const detail = `The reason: ${messageOf(error)}. Your own work is shown instead.`;
      this.#warn("This link cannot be opened", detail);
    }
  }

  /**
   * @param {boolean} keep Whether the visit's work replaces the same parts of the reader's.
   * @returns {Work} The reader's own, as it was.
   */
  endVisit(keep) {
    const visit = this.#visit;
    const own = { ...this.#defaults, ...this.#readOwn() };
    this.#visit = null;
    this.linkedView = undefined;
    attempt(() => sessionStorage.removeItem(this.#visitKey));
    history.replaceState(null, "", location.pathname + location.search);
    if (keep && visit) this.update(visit);
    else this.#show(own);
    return own;
  }

  /**
   * A link that brings Python opens where that is shown.
   * @param {Partial<Work>} linked
   * @returns {Partial<Work>}
   */
  #arrive(linked) {
    if (!linked.foreign) return linked;
    this.linkedView = linked.view;
    return { ...linked, view: "machine" };
  }

  #followOtherTab() {
    if (!this.#visit) this.#show({ ...this.work, ...this.#readOwn(), view: this.work.view });
  }

  /** @param {Work} work */
  #show(work) {
    this.work = work;
    for (const listener of this.#listeners) listener();
  }

  #readOwn() {
    const text = attempt(() => localStorage.getItem(OWN));
    try {
      return text ? readWork(text) : {};
    } catch (error) {
      this.#save(() => {
        localStorage.setItem(UNREADABLE, text ?? "");
        localStorage.removeItem(OWN);
      });
      const kept = `It is kept in this browser's local storage, as ${UNREADABLE}.`;
      this.#warn("Your stored work cannot be read", `The reason: ${messageOf(error)}. ${kept}`);
      return {};
    }
  }

  /**
   * The changes go on top of what is stored, so that two tabs keep each other's work.
   * @param {Partial<Work>} changes
   */
  #saveOwn(changes) {
    const base = this.#visit ? this.#defaults : this.work;
    const work = { ...base, ...(this.#canSave && this.#readOwn()), ...changes };
    this.#save(() => localStorage.setItem(OWN, writeWork(work)));
  }

  /** @param {() => void} write */
  #save(write) {
    try {
      write();
      this.#canSave = true;
    } catch {
      const advice = "Its storage is full or switched off. Use Share to keep your work in a link.";
      if (this.#canSave) this.#warn("This browser is not saving your work", advice);
      this.#canSave = false;
    }
  }
}

/**
 * Where storage is switched off, even looking at it throws.
 * @template T
 * @param {() => T} access
 */
export function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}
