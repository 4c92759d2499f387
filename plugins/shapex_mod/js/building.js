// Registers one design as a building.

import { spelt } from "./dialog.js";
import { asHtml, asUrl, game } from "./game.js";
import { tellOnce, watch } from "./hud.js";
import { Station } from "./station.js";

/** @import { Design, Game, Port, Variant } from "./data" */
/** @import { Workshop } from "./workshop.js" */

/**
 * @param {Game} modInterface
 * @param {Workshop} workshop
 * @param {"primary" | "secondary"} location the row of the toolbar
 */
export function addBuilding(modInterface, workshop, location) {
  const { design } = workshop;
  class OwnStation extends Station {
    static getId() {
      return design.id;
    }
  }
  const metaClass = metaClassOf(design, (entity) => new OwnStation(workshop, entity));
  modInterface.registerComponent(OwnStation);
  addProcessor(design);
  const buildingIconBase64 = asUrl(design.icon, design.picture);
  modInterface.registerNewBuilding({ metaClass, buildingIconBase64 });
  modInterface.addNewBuildingToToolbar({ metaClass, toolbar: "regular", location });
}

/**
 * The game knows a saved building by its variant, which an edit of the machine may have moved or
 * removed. So choose the variant anew, by the saved settings.
 * @param {Design} design
 * @param {Game} components a saved entity's
 */
export function mendSavedVariant(design, components) {
  const { settings } = JSON.parse(components[design.id].saved);
  const matches = design.variants.map(
    ({ values }) => Object.keys(values).filter((name) => values[name] === settings[name]).length,
  );
  const best = matches.indexOf(Math.max(...matches));
  components.StaticMapEntity.code = best ? `${design.id}-${variantName(best)}` : design.id;
}

/** @param {number} index */
function variantName(index) {
  return index ? `v${index}` : game.defaultBuildingVariant;
}

/**
 * @param {Design} design
 * @param {Game} root
 */
function speedOf(design, root) {
  return design.speed * root.hubGoals.upgradeImprovements.processors;
}

/** @param {Design} design */
function addProcessor(design) {
  const { id } = design;
  game.enumItemProcessorTypes[id] = id;
  game.MOD_ITEM_PROCESSOR_SPEEDS[id] = (/** @type {Game} */ root) => speedOf(design, root);
  // The game binds `this` to its processor system.
  game.MODS_CAN_PROCESS[id] = function (/** @type {Game} */ { entity }) {
    /** @type {Station} */
    const station = entity.components[id];
    const isReady = station.isReady(this.root);
    const news = station.fault ?? station.loss;
    if (news) tellOnce(this.root, design.title, news);
    return isReady;
  };
  game.MOD_ITEM_PROCESSOR_HANDLERS[id] = function (/** @type {Game} */ { entity, outItems }) {
    outItems.push(...entity.components[id].finish(this.root));
  };
}

/**
 * @param {Design} design
 * @param {(entity: Game) => Station} makeStation
 */
function metaClassOf(design, makeStation) {
  const { id, inputs, outputs, variants } = design;
  const names = variants.map((_, index) => variantName(index));

  return class extends game.ModMetaBuilding {
    constructor() {
      super(id);
    }

    static getAllVariantCombinations() {
      return variants.map((variant, index) => ({
        variant: names[index],
        name: asHtml(design.title),
        description: descriptionOf(design, variant).map(asHtml).join("<br>"),
        regularImageBase64: asUrl(variant.sprite, design.picture),
        blueprintImageBase64: asUrl(variant.ghost, design.picture),
        tutorialImageBase64: asUrl(variant.panel, design.picture),
      }));
    }

    getAvailableVariants() {
      return names;
    }

    getDimensions() {
      return new game.Vector(Math.max(inputs.length, outputs.length), 1);
    }

    getSilhouetteColor() {
      return "#7d9cc9";
    }

    /** @param {Game} root */
    getIsUnlocked(root) {
      return root.hubGoals.level >= design.unlockLevel;
    }

    /** @param {Game} root */
    getAdditionalStatistics(root) {
      const { speed } = game.T.ingame.buildingPlacement.infoTexts;
      return [[speed, game.formatItemsPerSecond(speedOf(design, root))]];
    }

    /** @param {Game} entity */
    setupEntityComponents(entity) {
      const station = makeStation(entity);
      watch(entity, station);
      entity.addComponent(station);
      entity.addComponent(new game.ItemAcceptorComponent({ slots: slotsOf(inputs, "bottom") }));
      entity.addComponent(new game.ItemEjectorComponent({ slots: slotsOf(outputs, "top") }));
      entity.addComponent(
        new game.ItemProcessorComponent({ processorType: id, processingRequirement: id }),
      );
    }

    /**
     * @param {Game} entity
     * @param {number} _rotationVariant
     * @param {string} variant
     */
    updateVariants(entity, _rotationVariant, variant) {
      entity.components[id].adjust(variants[names.indexOf(variant)].values);
    }
  };
}

/**
 * @param {Port[]} ports
 * @param {"top" | "bottom"} side
 */
function slotsOf(ports, side) {
  return ports.map(({ type }, at) => ({
    pos: new game.Vector(at, 0),
    direction: game.enumDirection[side],
    filter: type === "paint" ? "color" : "shape",
  }));
}

/**
 * @param {Design} design
 * @param {Variant} variant
 */
function descriptionOf({ description, inputs, settings, hasDialog }, { values }) {
  const ports = inputs.map(({ name, isOptional }) => (isOptional ? `${name} (optional)` : name));
  const chosen = settings.map(({ name }) => (hasDialog ? name : `${name}: ${spelt(values[name])}`));
  return [
    description,
    ports.length > 1 ? `Inputs, from the left: ${ports.join(", ")}.` : "",
    hasDialog ? `Click the placed building to set its ${chosen.join(", ")}.` : chosen.join(", "),
  ].filter(Boolean);
}
