// Puts the page together.

import { byId, messageOf } from "./dom.js";
import { FactoryView } from "./factory/factory.js";
import { setUpTabs, setUpTheme } from "./header.js";
import { MachineView } from "./machine/machine.js";
import { ProgramView } from "./program.js";
import { Python } from "./python.js";
import { setUpSharing } from "./sharing.js";
import { Status, warn } from "./status.js";
import { Store } from "./store.js";

/** @import { Contents } from "./types.js" */
/** @import { Work } from "./work.js" */

/**
 * @param {Contents} contents
 * @returns {Work}
 */
function firstWork(contents) {
  return {
    view: "factory",
    shape: contents.shapes.shapez2[0],
    shapeRules: "shapez2",
    without: [],
    use: [],
    also: [],
    anyRotation: false,
    belts: 1,
    effort: 1,
    program: contents.programs[0].text,
    programRules: "shapex",
    plugin: contents.plugins[0].text,
    pluginRules: "shapez1",
    modName: "My machines",
    modId: "",
    installed: "",
    foreign: false,
  };
}

async function main() {
  /** @type {Contents} */
  const contents = await (await fetch("contents.json")).json();
  const python = new Python(contents);
  new Status(python);
  const store = new Store(firstWork(contents), warn);
  await store.follow(location.hash);
  // A link that is pasted into this tab's address bar would otherwise do nothing.
  addEventListener("hashchange", () => location.reload());

  const views = {
    factory: new FactoryView(store, python, contents),
    program: new ProgramView(store, python, contents),
    machine: new MachineView(store, python, contents),
  };
  setUpTabs(store);
  setUpSharing(store);
  store.listen(() => views[store.work.view].refresh());
}

byId("unstarted").remove();
setUpTheme();
main().catch((error) => warn("The playground could not load", messageOf(error)));
