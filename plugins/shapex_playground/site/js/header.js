// The tabs, the theme, and links in both directions.

import { byId, messageOf } from "./dom.js";
import { writeLink } from "./link.js";
import { toast, warn } from "./status.js";
import { attempt } from "./store.js";
import { VIEWS } from "./work.js";

/** @import { Store } from "./store.js" */

const THEME_KEY = "shapex-playground-theme";

/** @param {Store} store */
export function setUpTabs(store) {
  for (const view of VIEWS) byId(`${view}-tab`).onclick = () => store.update({ view });
  byId("tabs").onkeydown = (event) => {
    const at = VIEWS.indexOf(store.work.view);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    store.update({ view: VIEWS.at(next % VIEWS.length) });
    byId(`${store.work.view}-tab`).focus();
  };
  store.listen(() => {
    for (const view of VIEWS) {
      const isOpen = view === store.work.view;
      Object.assign(byId(`${view}-tab`), { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
      byId(view).hidden = !isOpen;
    }
  });
}

/** The theme follows the system's, until the reader chooses the other one. */
export function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const show = () => (byId("theme").ariaPressed = `${isDark()}`);
  dataset.theme = attempt(() => localStorage.getItem(THEME_KEY)) ?? "";
  byId("theme").onclick = () => {
    const theme = isDark() === system.matches ? (isDark() ? "light" : "dark") : "";
    dataset.theme = theme;
    attempt(() => localStorage.setItem(THEME_KEY, theme));
    show();
  };
  system.addEventListener("change", show);
  show();
}

/** @param {Store} store */
export function setUpSharing(store) {
  const dialog = byId("share-dialog", "dialog");
  const field = byId("share-link", "input");
  byId("share").onclick = async () => {
    try {
      field.value = new URL(await writeLink(store.work), location.href).href;
    } catch (error) {
      return warn("This work does not fit in a link", `The reason: ${messageOf(error)}.`);
    }
    const { view, installed } = store.work;
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    byId("share-text").textContent = [
      "The work is in the link itself, and on no server.",
      view !== "machine" && installed ? "Your machine's Python goes with it." : "",
      isLocal ? "This address opens for those who run shapex playground themselves." : "",
    ].join(" ");
    dialog.showModal();
  };
  byId("share-copy").onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      byId("share-text").textContent = "This browser lets only you copy. The link is selected.";
      return;
    }
    dialog.close();
    toast("The link is copied.");
  };
  byId("share-close").onclick = () => dialog.close();
  byId("visit-leave").onclick = () => store.endVisit(false);
  byId("visit-keep").onclick = () => {
    const before = store.endVisit(true);
    toast("This is now your own work.", () => store.update(before));
  };
  store.listen(() => (byId("visit").hidden = !store.visiting));
}
