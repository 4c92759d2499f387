// A shapez 1 building whose work is done by a Python machine. build.py puts the client in front.

const ADDRESS = "ws://127.0.0.1:8765/?token=change-me";
const MACHINE = "mirror"; // Any machine with one shape in and one shape out.
const ID = `shapex_${MACHINE}`;
const ITEMS_A_SECOND = 2;
const RETRY_MS = 2000;

const METADATA = {
  id: ID,
  name: `shapex-vm: ${MACHINE}`,
  description: "A building that asks a Python machine what to make.",
  version: "1",
  author: "shapex-vm",
  website: "",
  minimumGameVersion: ">=1.5.0",
};

/** Asks once about each shape. The game cannot await, so it polls `ready` on every tick. */
class Answers {
  #outputs = new Map();
  #asked = new Set();
  #connection = null;

  ready(code) {
    if (!this.#asked.has(code)) {
      this.#asked.add(code);
      this.#ask(code);
    }
    return this.#outputs.has(code);
  }

  get(code) {
    return this.#outputs.get(code);
  }

  async #ask(code) {
    const connection = (this.#connection ??= ShapexClient.connect(ADDRESS));
    try {
      const params = { rules: "shapez1", machine: MACHINE, operands: [code] };
      const { outputs } = await (await connection).call("apply", params);
      this.#outputs.set(code, outputs[0]);
    } catch (error) {
      // The building keeps the shape meanwhile, so nothing is lost while Python is being mended.
      console.warn(`${ID}: ${error.message}`);
      if (!(error instanceof ShapexError) && this.#connection === connection) {
        this.#connection = null;
      }
      setTimeout(() => this.#asked.delete(code), RETRY_MS);
    }
  }
}

function sprite(color) {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="192" height="192">' +
    `<rect x="16" y="16" width="160" height="160" rx="24" fill="${color}"/>` +
    '<path d="M84 56v80L40 96zM108 56v80l44-40z" fill="#fff"/></svg>';
  return `data:image/svg+xml;base64,${btoa(svg)}`;
}

class PythonBuilding extends shapez.ModMetaBuilding {
  constructor() {
    super(ID);
  }

  static getAllVariantCombinations() {
    const look = {
      name: MACHINE,
      description: METADATA.description,
      regularImageBase64: sprite("#3776ab"),
      tutorialImageBase64: sprite("#3776ab"),
      blueprintImageBase64: sprite("#8fc1ee"),
    };
    return [look];
  }

  getSilhouetteColor() {
    return "#3776ab";
  }

  setupEntityComponents(entity) {
    const port = (side) => ({ pos: new shapez.Vector(0, 0), direction: shapez.enumDirection[side] });
    const components = [
      new shapez.ItemAcceptorComponent({ slots: [{ ...port("bottom"), filter: "shape" }] }),
      new shapez.ItemEjectorComponent({ slots: [port("top")] }),
      new shapez.ItemProcessorComponent({ processorType: ID, processingRequirement: ID }),
    ];
    components.forEach((component) => entity.addComponent(component));
  }
}

class Mod extends shapez.Mod {
  init() {
    const answers = new Answers();
    const codeIn = (slots) => slots.get(0)?.definition.getHash();

    shapez.enumItemProcessorTypes[ID] = ID;
    shapez.MOD_ITEM_PROCESSOR_SPEEDS[ID] = () => ITEMS_A_SECOND;
    shapez.MODS_CAN_PROCESS[ID] = ({ entity }) => {
      const code = codeIn(entity.components.ItemProcessor.inputSlots);
      return code !== undefined && answers.ready(code);
    };
    // The game binds `this` to its processor system, so this is no arrow function.
    shapez.MOD_ITEM_PROCESSOR_HANDLERS[ID] = function ({ items, outItems }) {
      const made = answers.get(codeIn(items));
      if (made) outItems.push({ item: this.root.shapeDefinitionMgr.getShapeItemFromShortKey(made) });
    };

    const metaClass = PythonBuilding;
    this.modInterface.registerNewBuilding({ metaClass, buildingIconBase64: sprite("#3776ab") });
    this.modInterface.addNewBuildingToToolbar({ metaClass, toolbar: "regular", location: "primary" });
  }
}
