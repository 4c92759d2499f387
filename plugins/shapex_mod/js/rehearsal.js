// For Node, at build time: starts the mod's Python, and runs each work once.
// The last line printed is the first fault as JSON, or null.

import { DATA } from "./data";
import { PythonEngine } from "./python.js";
import { emptyMemory } from "./workshop.js";

async function firstFault() {
  // Pyodide must take this for a page, as it does in the game.
  Object.assign(globalThis, {
    window: globalThis,
    self: globalThis,
    document: {},
    location: "file:///",
  });
  const engine = new PythonEngine();
  await engine.start();
  if (engine.failure) {
    if (!engine.isPluginAtFault) throw new Error(engine.failure);
    return engine.failure;
  }
  let fault = null;
  for (const work of [...DATA.buildings, ...DATA.replacements]) {
    // Dice may fail by chance, and a busy computer may be slow. A second try tells.
    for (let tries = 0; work.sample && (tries === 0 || (fault && tries < 3)); tries++) {
      const runner = engine.runner(work, emptyMemory());
      runner.run(
        work.sample,
        (outcome) => (fault = "fault" in outcome ? outcome.fault : null),
        Infinity,
      );
    }
    if (fault) return fault;
  }
  return null;
}

firstFault().then((fault) => console.log(`\n${JSON.stringify(fault)}`));
