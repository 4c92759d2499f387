// The Share dialog.

import { byId, copy, messageOf } from "../dom.js";
import { toast, warn } from "../status.js";
import { writeLink } from "./link.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function setUpSharing(store) {
  const dialog = byId("share-dialog", "dialog");
  const field = byId("share-link", "input");
  byId("share").onclick = async () => {
    try {
      field.value = new URL(await writeLink(store.doc, store.inUse), location.href).href;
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
    if (!(await copy(field))) {
      byId("share-text").textContent = "This browser lets only you copy. The link is selected.";
      return;
    }
    dialog.close();
    toast("The link is copied.");
  };
  byId("share-close").onclick = () => dialog.close();
}
