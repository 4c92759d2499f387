// Runs the built mod against a stand-in for the parts of the game that it touches:
// node mod_check.js MOD_JS
const assert = require("assert");
const fs = require("fs");

class Recorded {
  constructor(options) {
    Object.assign(this, options);
  }
}
const shapez = {
  Mod: Recorded,
  ModMetaBuilding: class {},
  Vector: class {},
  ItemAcceptorComponent: Recorded,
  ItemEjectorComponent: Recorded,
  ItemProcessorComponent: Recorded,
  enumDirection: {},
  enumItemProcessorTypes: {},
  MOD_ITEM_PROCESSOR_SPEEDS: {},
  MOD_ITEM_PROCESSOR_HANDLERS: {},
  MODS_CAN_PROCESS: {},
};

// The first connection is refused, as if the game had started before the server.
let connections = 0;
let requests = 0;
globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(connections++ ? address : `${address}x`);
  }
  send(text) {
    requests++;
    super.send(text);
  }
};

async function main() {
  const Mod = new Function("shapez", `${fs.readFileSync(process.argv[2])}; return Mod;`)(shapez);
  const components = [];
  const modInterface = {
    registerNewBuilding: ({ metaClass }) =>
      new metaClass().setupEntityComponents({ addComponent: (each) => components.push(each) }),
    addNewBuildingToToolbar() {},
  };
  await new Mod({ modInterface }).init();
  const { processorType, processingRequirement } = components.find((each) => each.processorType);

  const items = new Map();
  const entity = { components: { ItemProcessor: { inputSlots: items } } };
  const canProcess = () => shapez.MODS_CAN_PROCESS[processingRequirement]({ entity });
  assert.strictEqual(canProcess(), false);
  items.set(0, { definition: { getHash: () => "CrRg----" } });
  assert.strictEqual(canProcess(), false);
  while (!canProcess()) await new Promise((tick) => setTimeout(tick, 10));

  const system = { root: { shapeDefinitionMgr: { getShapeItemFromShortKey: (code) => code } } };
  const outItems = [];
  for (let charge = 0; charge < 2; charge++) {
    assert.ok(canProcess());
    shapez.MOD_ITEM_PROCESSOR_HANDLERS[processorType].call(system, { items, outItems });
  }
  console.log(JSON.stringify({ outItems, connections, requests }));
  process.exit();
}

main();
