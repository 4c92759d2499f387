// What a mod sees as `shapez`: a stand-in for the parts of the game's API that ours use.

const COLORS = {
  r: "red",
  g: "green",
  b: "blue",
  y: "yellow",
  p: "purple",
  c: "cyan",
  w: "white",
  u: "uncolored",
};

export class Signal {
  /** @type {Function[]} */
  #receivers = [];

  add(receiver, scope) {
    this.#receivers.push(receiver.bind(scope));
  }

  dispatch(...values) {
    for (const receiver of this.#receivers) receiver(...values);
  }
}

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  toTileSpace() {
    return this;
  }
}

class ColorItem {
  type = "color";

  constructor(color) {
    this.color = color;
  }
}

class Component {
  /** @returns {string} */
  static getId() {
    return this.name.replace(/Component$/, "");
  }

  constructor(fields) {
    Object.assign(this, fields);
  }

  clear() {}
}

class ItemProcessorComponent extends Component {
  inputSlots = new Map();
  inputCount = 0;
  ongoingCharges = [];
  queuedEjects = [];

  tryTakeItem(item, slot) {
    if (this.inputSlots.has(slot)) return false;
    this.inputCount = this.inputSlots.set(slot, item).size;
    return true;
  }

  clear() {
    this.inputSlots.clear();
    this.inputCount = 0;
    this.ongoingCharges = [];
    this.queuedEjects = [];
  }
}

class FormElementInput {
  constructor({ label, defaultValue }) {
    this.label = label;
    this.value = defaultValue;
  }

  getValue() {
    return this.value;
  }
}

class DialogWithForm {
  buttonSignals = { ok: new Signal() };

  constructor({ title, desc, formElements }) {
    this.title = title;
    this.text = desc;
    this.fields = formElements;
  }
}

/** All that the mods have registered. */
export const registered = {
  /** @type {Map<string, any>} */ buildings: new Map(),
  /** @type {Map<string, any>} By the code that saves hold. */ variants: new Map(),
  /** @type {Map<string, any>} */ components: new Map(),
  /** @type {Map<string, string>} */ sprites: new Map(),
  /** @type {Map<string, any>} */ kinds: new Map(),
  /** @type {Record<string, string>} */ toolbar: {},
  /** @type {any[]} */ systems: [],
};

const byName = (make) => Object.fromEntries(Object.entries(COLORS).map(([l, n]) => [n, make(n, l)]));

/** @type {any} */
export const shapez = {
  Vector,
  Component,
  ColorItem,
  ItemProcessorComponent,
  FormElementInput,
  DialogWithForm,
  ItemAcceptorComponent: class ItemAcceptorComponent extends Component {},
  ItemEjectorComponent: class ItemEjectorComponent extends Component {},
  SerializerInternal: class {
    deserializeEntity(root, saved) {
      root.restore(saved);
    }
  },
  GameSystem: class {
    constructor(root) {
      this.root = root;
    }
  },
  Mod: class {
    constructor(fields) {
      Object.assign(this, fields);
    }
  },
  ModMetaBuilding: class {
    constructor(id) {
      this.id = id;
    }
  },
  ShapeDefinition: {
    isValidShortKey(code) {
      const layers = code.split(":").map((layer) => layer.match(/..?/g) ?? []);
      const isPart = ([kind, color]) =>
        shapez.enumShortcodeToSubShape[kind] && shapez.enumShortcodeToColor[color];
      const isLayer = (cells) => cells.length === 4 && cells.every((c) => c === "--" || isPart(c));
      return layers.length <= 4 && layers.every(isLayer);
    },
  },
  MOD_ITEM_PROCESSOR_SPEEDS: {},
  MOD_ITEM_PROCESSOR_HANDLERS: {},
  MODS_CAN_PROCESS: {},
  COLOR_ITEM_SINGLETONS: byName((name) => new ColorItem(name)),
  enumColors: byName((name) => name),
  enumColorToShortcode: byName((_, letter) => letter),
  enumColorsToHexCode: byName(() => "#000000"),
  enumColorMixingResults: byName(() => ({})),
  enumShortcodeToColor: { ...COLORS },
  enumShortcodeToSubShape: { C: "circle", R: "rect", S: "star", W: "windmill" },
  enumItemProcessorTypes: {},
  enumDirection: { top: "top", bottom: "bottom" },
  enumMouseButton: { left: "left" },
  enumNotificationType: { error: "error" },
  defaultBuildingVariant: "default",
  types: { string: "string" },
  T: { ingame: { buildingPlacement: { infoTexts: { speed: "Speed" } } } },
  formatItemsPerSecond: (speed) => `${speed} / s`,
  gMetaBuildingRegistry: { hasId: (id) => registered.buildings.has(id) },
};

function claim(table, key, value) {
  if (table.has(key)) throw new Error(`registered twice: ${key}`);
  table.set(key, value);
}

export const signals = { gameStarted: new Signal() };

export const modInterface = {
  registerNewBuilding({ metaClass, buildingIconBase64 }) {
    const meta = new metaClass();
    claim(registered.buildings, meta.id, meta);
    registered.sprites.set(`icons/${meta.id}`, buildingIconBase64);
    for (const look of metaClass.getAllVariantCombinations()) {
      const code = look.variant === "default" ? meta.id : `${meta.id}-${look.variant}`;
      claim(registered.variants, code, { meta, ...look });
    }
  },
  addNewBuildingToToolbar({ metaClass, location }) {
    registered.toolbar[new metaClass().id] = location;
  },
  registerComponent: (type) => claim(registered.components, type.getId(), type),
  registerSprite: (name, url) => registered.sprites.set(name, url),
  registerGameSystem: ({ systemClass }) => registered.systems.push(systemClass),
  registerSubShapeType(kind) {
    shapez.enumShortcodeToSubShape[kind.shortCode] = kind.id;
    registered.kinds.set(kind.shortCode, kind);
  },
  runBeforeMethod({ prototype }, name, before) {
    const method = prototype[name];
    prototype[name] = function (...values) {
      before.apply(this, values);
      return method.apply(this, values);
    };
  },
};
