// What Python is doing, the Stop button, and the messages that come and go.

import { button, byId, fill, make, note } from "./dom.js";

/** @import { Python } from "./python.js" */

// Most calls are over sooner, and should not make the header flicker.
const PATIENCE_MS = 250;
const TOAST_MS = 6000;
let toastTimer = 0;

export class Status {
  #python;
  #timer = 0;
  #failure = "";

  /** @param {Python} python */
  constructor(python) {
    this.#python = python;
    python.onchange = () => this.#changed();
    byId("stop").onclick = () => python.stop();
    this.#show();
  }

  #changed() {
    if (this.#python.ready && this.#python.doing) {
      byId("starting").hidden = true;
      this.#timer ||= setTimeout(() => this.#show(), PATIENCE_MS);
    } else {
      this.#show();
    }
  }

  #show() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { ready, doing, downloaded } = this.#python;
    const failure = ready ? "" : this.#python.failure;
    const state = failure ? "failed" : !ready ? "starting" : doing ? "busy" : "ready";
    const text = { failed: "No Python", starting: "Starting…", busy: `${doing}…`, ready: "Ready" };
    byId("status").dataset.state = state;
    if (byId("status").textContent !== text[state]) byId("status").textContent = text[state];
    byId("stop").hidden = state !== "busy";
    byId("starting").hidden = state !== "starting";
    const progress = byId("starting-progress", "progress");
    if (downloaded < 1) progress.value = downloaded;
    else progress.removeAttribute("value");
    byId("starting-text").textContent =
      downloaded < 1 ? `Fetching Python: ${Math.floor(100 * downloaded)}%` : "Starting Python…";
    if (failure !== this.#failure) {
      this.#failure = failure;
      const retry = button("Try again", () => this.#python.retry());
      fill(byId("failure"), failure && note("error", "Python could not start", failure, retry));
    }
  }
}

/** @param {string} text */
export function toast(text) {
  fill(byId("toast"), make("div", "", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/**
 * A message that stays until it is dismissed.
 * @param {string} title
 * @param {string} detail
 */
export function warn(title, detail) {
  if (byId("warnings").textContent?.includes(title + detail)) return;
  const shown = note("error", title, detail, button("Dismiss", () => shown.remove()));
  byId("warnings").append(shown);
}
