// One running game, as a mod's `root`. Each building has a row of its own, and queues for belts.

import { Signal, registered, shapez, signals } from "./api.mjs";

const TICKS_A_SECOND = 60;
const MOST_CHARGES = 2;

function itemOf(code) {
  if (code.length === 1) return shapez.COLOR_ITEM_SINGLETONS[shapez.enumShortcodeToColor[code]];
  if (!shapez.ShapeDefinition.isValidShortKey(code)) throw new Error(`no such shape: ${code}`);
  return { type: "shape", definition: { getHash: () => code } };
}

export function codeOf(item) {
  return item.definition?.getHash() ?? shapez.enumColorToShortcode[item.color];
}

class Entity {
  /** @type {Record<string, any>} */
  components = {};
  /** @type {(string[] | null)[]} What waits on the belt into each input; null for no belt. */
  belts = [];
  /** @type {string[][]} What has left by each output. */
  delivered = [];
  isBlocked = false;

  constructor(code, row) {
    const { meta, variant } = registered.variants.get(code) ?? {};
    if (!meta) throw new Error(`Savegame is corrupt: no building ${code}`);
    this.components.StaticMapEntity = {
      code,
      localDirectionToWorld: (direction) => direction,
      localTileToWorld: ({ x }) => new shapez.Vector(x, row),
    };
    meta.setupEntityComponents(this);
    meta.updateVariants(this, 0, variant);
    this.delivered = this.components.ItemEjector.slots.map(() => []);
  }

  addComponent(component) {
    this.components[component.constructor.getId()] = component;
  }
}

export class World {
  /** @type {Entity[]} */
  entities = [];
  /** @type {string[]} */
  notifications = [];
  /** @type {any} */
  dialog = null;
  #ticks = 0;

  currentLayer = "regular";
  hubGoals = { level: 1, upgradeImprovements: { processors: 1 } };
  time = { now: () => this.#ticks / TICKS_A_SECOND };
  signals = { postLoadHook: new Signal() };
  shapeDefinitionMgr = { getShapeItemFromShortKey: itemOf };
  map = { getLayerContentXY: (_, row) => this.entities[row] };
  camera = {
    downPreHandler: new Signal(),
    screenToWorld: (position) => position,
    getIsMapOverlayActive: () => false,
  };
  hud = {
    signals: { notification: new Signal() },
    parts: {
      dialogs: {
        showWarning: (title, text) => (this.dialog = { title, text, fields: [] }),
        internalShowDialog: (dialog) => (this.dialog = dialog),
      },
    },
  };
  logic = {
    // A belt always passes by from the side, and must not be mistaken for one that leads in.
    getEjectorsAndAcceptorsAtTile: ({ x, y }) => ({
      ejectors: [{ toDirection: "left" }, ...(this.entities[y].belts[x] ? [{ toDirection: "top" }] : [])],
    }),
  };

  /** @param {any[]} saved */
  constructor(saved = []) {
    this.hud.signals.notification.add((message) => this.notifications.push(message));
    for (const System of registered.systems) new System(this);
    for (const entity of saved) new shapez.SerializerInternal().deserializeEntity(this, entity);
    this.signals.postLoadHook.dispatch();
    signals.gameStarted.dispatch(this);
  }

  place(code) {
    return this.entities.push(new Entity(code, this.entities.length)) - 1;
  }

  save() {
    return this.entities.map(({ components }) => {
      const own = Object.entries(components).filter(([id]) => registered.components.has(id));
      const saved = Object.fromEntries(own.map(([id, component]) => [id, component.serialize()]));
      return { components: { StaticMapEntity: { code: components.StaticMapEntity.code }, ...saved } };
    });
  }

  restore({ components: { StaticMapEntity, ...own } }) {
    const { components } = this.entities[this.place(StaticMapEntity.code)];
    for (const [id, saved] of Object.entries(own)) components[id].deserialize(saved, this);
  }

  tick() {
    this.#ticks++;
    for (const entity of this.entities) {
      this.#load(entity);
      this.#process(entity);
    }
  }

  #load({ belts, components }) {
    const { ItemAcceptor, ItemProcessor } = components;
    belts.forEach((belt, slot) => {
      if (!belt?.length || ItemProcessor.inputSlots.has(slot)) return;
      const item = itemOf(belt[0]);
      if (item.type === ItemAcceptor.slots[slot].filter && ItemProcessor.tryTakeItem(item, slot)) {
        belt.shift();
      }
    });
  }

  #process(entity) {
    const processor = entity.components.ItemProcessor;
    const { processorType, processingRequirement, ongoingCharges } = processor;
    const system = { root: this };
    if (ongoingCharges.length && --ongoingCharges[0].ticks <= 0 && !processor.queuedEjects.length) {
      processor.queuedEjects.push(...ongoingCharges.shift().items);
    }
    const canProcess = shapez.MODS_CAN_PROCESS[processingRequirement];
    if (ongoingCharges.length < MOST_CHARGES && canProcess.call(system, { entity })) {
      const payload = { entity, items: processor.inputSlots, outItems: [] };
      shapez.MOD_ITEM_PROCESSOR_HANDLERS[processorType].call(system, payload);
      const speed = shapez.MOD_ITEM_PROCESSOR_SPEEDS[processorType](this);
      ongoingCharges.push({ items: payload.outItems, ticks: TICKS_A_SECOND / speed });
      processor.inputSlots.clear();
      processor.inputCount = 0;
    }
    if (entity.isBlocked) return;
    for (const { item, requiredSlot } of processor.queuedEjects.splice(0)) {
      entity.delivered[requiredSlot].push(codeOf(item));
    }
  }
}
