// A control that goes away, as Stop does, would drop the focus to the top of the page.

/** @param {HTMLElement} element */
const isGone = (element) => {
  return !element.isConnected || element.matches(":disabled, [hidden], :is([hidden], [inert]) *");
};

/** Hands the focus to the nearest card or dialog that remains, or else to the open view. */
export function keepFocus() {
  /** @type {HTMLElement[]} The focused element, and those around it. */
  let path = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Node && path[0]?.contains(target))) path = [];
  });
  new MutationObserver(() => {
    if (!path.length || !isGone(path[0])) return;
    const around = path.find((each) => each.matches(".card, dialog[open]") && !isGone(each));
    const heir = around ?? document.querySelector("[role=tabpanel]:not([hidden])");
    if (!(heir instanceof HTMLElement)) return;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "inert", "disabled"],
  });
}
