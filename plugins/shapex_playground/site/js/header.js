// The tabs and the theme.

import { attempt } from "./documents/shelf.js";
import { VIEWS } from "./documents/work.js";
import { byId } from "./dom.js";

/** @import { Store } from "./documents/store.js" */

const THEME_KEY = "shapex-playground-theme";

/** @param {Store} store */
export function setUpTabs(store) {
  for (const view of VIEWS) byId(`${view}-tab`).onclick = () => store.show(view);
  byId("tabs").onkeydown = (event) => {
    const at = VIEWS.indexOf(store.view);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    store.show(VIEWS[(next + VIEWS.length) % VIEWS.length]);
    byId(`${store.view}-tab`).focus();
  };
  store.listen(() => {
    for (const view of VIEWS) {
      const isOpen = view === store.view;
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
